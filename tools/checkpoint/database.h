/* A checkpoint's SQLite file, held by one process. SQLite does not notice a changed byte in a
 * value, so every row carries a digest. docs/long-solves.md describes the tables.
 *
 * The first failure is reported, stops the program's work, and makes all later calls fail. */
#ifndef OUTFLANK_CHECKPOINT_DATABASE_H
#define OUTFLANK_CHECKPOINT_DATABASE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Database Database;

typedef enum TableName { RECORDS, SUBPROBLEMS, JOBS, TABLE_COUNT } TableName;

/* The columns of each table, short of its digest. The first few are what it is searched by. */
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
    MAX_COLUMNS
};
enum { SUB_ROOT, SUB_BOARD, SUB_LOWER, SUB_UPPER, SUB_MOVE, SUB_GUESSES, SUB_SPLIT_FROM };
enum {
    JOB_ROOT,
    JOB_BOARD,
    JOB_ALPHA,
    JOB_LEVEL,
    JOB_FINISHED,
    JOB_SCORE,
    JOB_MOVE,
    JOB_NODES,
    JOB_MICROSECONDS,
    JOB_WORKER
};

/* To be written, it is the number if `text` is null. Once read, `text` is never null. */
typedef struct Cell {
    const char *text;
    int64_t number;
} Cell;

/* Creates the file if there is none. Null after a failure. What is committed survives a kill at
 * once, and a power cut after `sync_seconds`, or 5 if that is more. */
Database *database_open(const char *path, double sync_seconds);
void database_close(Database *database);

/* One thread at a time is between these two. What it writes is stored whole or not at all.
 * database_end returns whether all has gone well. */
void database_begin(Database *database);
bool database_end(Database *database);

/* Adds a row, in place of any with the same key. */
void database_write(Database *database, TableName table, const Cell row[MAX_COLUMNS]);

/* Visits the record with that key, or the subproblems or jobs of that root. `visit` returns false
 * for a row that makes no sense, which counts as damage. */
void database_read(Database *database, TableName table, const Cell key[MAX_COLUMNS],
                   bool (*visit)(const Cell *row, void *user), void *user);

#endif
