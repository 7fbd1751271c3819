/* Stands in for database.c in a build without SQLite. Nothing can be opened. */
#include "checkpoint/database.h"
#include "frame/report.h"

Database *database_open(const char *path, double sync_seconds) {
    (void)sync_seconds;
    fail(EXIT_BAD_INPUT, "%s: checkpoints need SQLite: install libsqlite3-dev and build again",
         path);
    return NULL;
}

void database_close(Database *database) {
    (void)database;
}

void database_begin(Database *database) {
    (void)database;
}

bool database_end(Database *database) {
    (void)database;
    return false;
}

void database_write(Database *database, TableName table, const Cell row[MAX_COLUMNS]) {
    (void)database, (void)table, (void)row;
}

void database_read(Database *database, TableName table, const Cell key[MAX_COLUMNS],
                   bool (*visit)(const Cell *row, void *user), void *user) {
    (void)database, (void)table, (void)key, (void)visit, (void)user;
}
