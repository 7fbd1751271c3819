/* The callbacks through which jobs are stored. solver/tasks/store fills them in, and so may a
 * simulation. Each is safe from any thread, and returns the store's status. */
#ifndef OUTFLANK_JOBS_STORAGE_H
#define OUTFLANK_JOBS_STORAGE_H

#include "tasks/jobs/bounds.h"

enum { MESSAGE_SIZE = 1024 };

/* A position and what is asked of it. */
typedef struct Record {
    outflank_position position;
    int window_lower, window_upper;
    bool all_moves, with_pv, best_moves;
} Record;

typedef struct Storage {
    /* Fails unless work could be saved. */
    outflank_status (*require_writable)(outflank_store *store);

    /* Reading leaves *known as it is if the store has nothing. Writing adds to what it has. */
    outflank_status (*read_position)(outflank_store *store, const outflank_position *position,
                                     Knowledge *known);
    outflank_status (*write_position)(outflank_store *store, const outflank_position *position,
                                      const Knowledge *known);

    /* An unfinished record reads as a stopped result with the cost so far; a new one leaves
     * *result as it is. Writing one completes what has been written since the last. */
    outflank_status (*read_record)(outflank_store *store, const Record *record,
                                   outflank_result *result);
    outflank_status (*write_record)(outflank_store *store, const Record *record,
                                    const outflank_result *result);

    outflank_status (*log_job)(outflank_store *store, const outflank_position *root,
                               const outflank_job *job, const outflank_job_result *result,
                               int worker);

    /* Fails the store. If imports are suspected, it names them and keeps everything. If not, it
     * takes back all that was proven since it was opened. */
    void (*contradicted)(outflank_store *store, const char *how, Premises suspects);
} Storage;

/* The head of the store's own struct. */
struct outflank_store {
    const Storage *calls;
    double job_seconds;
    bool repeatable;
};

#endif
