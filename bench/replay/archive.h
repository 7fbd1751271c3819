/* The job graph that a checkpoint holds for one position. */
#ifndef OUTFLANK_REPLAY_ARCHIVE_H
#define OUTFLANK_REPLAY_ARCHIVE_H

#include "jobs/plan.h"

typedef struct Archive {
    outflank_store *recorded;
    outflank_solver *solver;
    outflank_position root;
    int score;
    void *jobs; /* a search tree */
    uint64_t job_count, nodes, largest_job;
} Archive;

/* False after a failure, which is reported. archive_close follows either way. */
bool archive_open(Archive *archive, const char *path, const outflank_position *root,
                  outflank_solver *solver);
void archive_close(Archive *archive, const char *path);

/* A plan that knows nothing but where to divide. */
Plan *archive_plan(const Archive *archive, int workers);

typedef struct Outcome {
    outflank_job_result result;
    bool recorded;
} Outcome;

/* More ranks start jobs that the recorded run never needed. Those are searched now, once. */
Outcome archive_answer(Archive *archive, outflank_job job);

#endif
