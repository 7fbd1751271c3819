/* A store's SQLite file. SQLite does not notice a changed byte in a value, so every row ends in a
 * digest. One thread may be here at a time. After the first failure, all calls do nothing. */
#ifndef OUTFLANK_STORE_DATABASE_H
#define OUTFLANK_STORE_DATABASE_H

#include "tasks/jobs/storage.h"

enum { MAX_COLUMNS = 16, MAX_STATEMENTS = 16 };

typedef struct Database {
    outflank_status status;
    char error[MESSAGE_SIZE];
    bool writable; /* then a transaction is always open, which keeps other writers out */
    bool foreign;  /* the file is no checkpoint at all */
    int version;   /* 0 for a new file */
    struct sqlite3 *connection;
    struct {
        const char *sql;
        struct sqlite3_stmt *statement;
    } prepared[MAX_STATEMENTS];
} Database;

/* To be written, it is the number if `text` is null. Once read, `text` is never null. */
typedef struct Cell {
    const char *text;
    int64_t number;
} Cell;

#define NUMBER(value) ((Cell){.number = (int64_t)(value)})
#define TEXT(value) ((Cell){.text = (value)})

/* Returns false for a row that makes no sense, which counts as damage. */
typedef bool (*RowVisitor)(const Cell *row, void *user);

static inline bool database_well(const Database *database) {
    return database->status == OUTFLANK_OK;
}

/* In failure.c. Keeps the first failure, and returns false. */
__attribute__((format(printf, 3, 4))) bool database_fail(Database *database, outflank_status status,
                                                         const char *format, ...);

/* `database` starts zeroed. Opening changes nothing in the file. If that is of an earlier version
 * and is not to be written, a private copy stands in for it, and can be migrated. */
bool database_open(Database *database, const char *path, bool read_only, int current_version);

/* Commits what was created or migrated, and from then on lets readers in. */
bool database_share(Database *database);

/* What is not committed is lost. */
void database_close(Database *database);

bool database_commit(Database *database);

/* These are for SQL that is run once. */
bool database_run(Database *database, const char *sql);
int64_t database_number(Database *database, const char *sql);

/* These keep `sql`, which must be a literal, and its statement. A write's last parameter is the
 * digest; a read selects whole rows. */
bool database_write(Database *database, const char *sql, const Cell *row);
bool database_read(Database *database, const char *sql, const Cell *parameters, RowVisitor visit,
                   void *user);

#endif
