/* The table of records, and that of the subproblems that they wait for at a frontier. */
#ifndef OUTFLANK_STORE_RECORDS_H
#define OUTFLANK_STORE_RECORDS_H

#include "tasks/store/sources.h"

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
    RECORD_SOURCE,
    RECORD_BEST_MOVES
};

typedef struct StoredRecord {
    Record record;
    outflank_result result; /* a stopped one if the record is open */
    int64_t source;         /* the run that last wrote it */
} StoredRecord;

/* Earlier versions lack the last columns, which then read as 0. */
bool record_from_row(const Cell *row, StoredRecord *stored);

/* Whether the store has it. */
bool record_read(Database *database, const Record *record, StoredRecord *stored);
bool record_write(Database *database, const StoredRecord *stored);

/* A record with nothing proven, but with the cost of this one. */
StoredRecord record_reopened(const StoredRecord *stored);

/* Notes that a record waits for a subproblem to be solved elsewhere. */
bool record_await(Database *database, const Record *record, const outflank_position *subproblem);

/* Adds the cost of a subproblem to the record that waits for it. False if none does. */
bool record_charge(Database *database, const outflank_position *subproblem, Cost cost);

#endif
