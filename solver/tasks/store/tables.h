/* The rows of a store's tables, as docs/proof-store.md describes them. */
#ifndef OUTFLANK_STORE_TABLES_H
#define OUTFLANK_STORE_TABLES_H

#include "tasks/store/spelling.h"

enum { STORE_VERSION = 2 };

/* schema.c. Creates the tables, or migrates those of version 1. */
bool schema_make_current(Database *database);

/* Adds a row to `sources`, and returns its number. */
int64_t source_add(Database *database, const char *kind, const char *name);

/* positions.c. One row serves a position in all its symmetries and both colours. */
typedef struct StoredPosition {
    outflank_position position; /* what the moves below refer to */
    Knowledge known;
    int64_t lower_source, upper_source;
} StoredPosition;

/* Whether the store has it. If not, or after a failure, `stored` says nothing. */
bool position_read(Database *database, const outflank_position *position, StoredPosition *stored);

typedef enum Merge { MERGE_NOTHING_PROVEN, MERGE_PROVEN, MERGE_CONTRADICTS } Merge;

/* Adds to what is stored, unless it contradicts that: then it puts how into `message`. */
Merge position_merge(Database *database, const outflank_position *position, const Knowledge *fresh,
                     int64_t source, char message[MESSAGE_SIZE / 2]);

/* Rows are listed a page at a time, so that a slow reader holds no lock. It starts zeroed. */
enum { PAGE_ROWS = 256 };

typedef struct Page {
    BoardText last;
    int count;
    StoredPosition rows[PAGE_ROWS];
} Page;

/* False after the last page, or a failure. */
bool positions_next_page(Database *database, Page *page);

/* records.c. */
enum {
    RECORD_BOARD,
    RECORD_WINDOW_LOWER,
    RECORD_WINDOW_UPPER,
    RECORD_ALL_MOVES,
    RECORD_WITH_LINE,
    RECORD_FINISHED,
    RECORD_LOWER,
    RECORD_UPPER,
    RECORD_MOVE,
    RECORD_LINE,
    RECORD_MOVES,
    RECORD_NODES,
    RECORD_MICROSECONDS,
    RECORD_IMPORTED,
    RECORD_SOURCE
};

bool record_from_row(const Cell *row, Record *record, outflank_result *result);
bool record_read(Database *database, const Record *record, outflank_result *result);
bool record_write(Database *database, const Record *record, const outflank_result *result,
                  int64_t source);

bool job_write(Database *database, const outflank_position *root, const outflank_job *job,
               const outflank_job_result *result, int worker);

/* Visits the finished jobs that were done for a position. */
typedef void (*JobVisitor)(const outflank_job *job, const outflank_job_result *result, void *user);
bool jobs_read(Database *database, const outflank_position *root, JobVisitor visit, void *user);

#endif
