/* Stands in for database.c in a build without SQLite. Nothing can be opened. */
#include "tasks/store/database.h"

bool database_open(Database *database, const char *path, bool read_only, int current_version) {
    (void)path, (void)read_only, (void)current_version;
    return database_share(database);
}

bool database_share(Database *database) {
    return database_fail(database, OUTFLANK_ERROR_UNSUPPORTED,
                         "checkpoints need SQLite: install libsqlite3-dev and build again");
}

void database_close(Database *database) {
    (void)database;
}

bool database_commit(Database *database) {
    return database_share(database);
}

bool database_run(Database *database, const char *sql) {
    (void)sql;
    return database_share(database);
}

int64_t database_number(Database *database, const char *sql) {
    return database_run(database, sql);
}

bool database_write(Database *database, const char *sql, const Cell *row) {
    (void)row;
    return database_run(database, sql);
}

bool database_read(Database *database, const char *sql, const Cell *parameters, RowVisitor visit,
                   void *user) {
    (void)parameters, (void)visit, (void)user;
    return database_run(database, sql);
}
