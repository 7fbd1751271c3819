/* A store's SQLite file. SQLite does not notice a changed byte in a value, so every row ends in a
 * digest. One thread may be here at a time. After the first failure, all calls do nothing. */
#ifndef OUTFLANK_STORE_DATABASE_H
#define OUTFLANK_STORE_DATABASE_H

#include "tasks/jobs/storage.h"

enum { MAX_COLUMNS = 16 /* before the digest */, MAX_STATEMENTS = 64 };

/* It starts zeroed, but for `options`. */
typedef struct Database {
    outflank_store_options options;
    outflank_status status;
    char error[MESSAGE_SIZE];
    bool writable; /* then a transaction is always open, which keeps other writers out */
    bool changed;  /* since the last commit */
    bool foreign;  /* the file is no checkpoint at all */
    bool damaged;
    bool stalled;                   /* a reader held up the last commit for too long */
    bool known_whole;               /* from an earlier opening, so this one does not check it */
    int version;                    /* 0 for a new file */
    double patience, waiting_since; /* in seconds, for another process's lock */
    struct sqlite3 *connection;
    struct sqlite3_stmt *prepared[MAX_STATEMENTS];
} Database;

/* To be written, it is the number if `text` is null. Once read, `text` is never null. */
typedef struct Cell {
    const char *text;
    int64_t number;
} Cell;

#define NUMBER(value) ((Cell){.number = (int64_t)(value)})
#define TEXT(value) ((Cell){.text = (value)})

int64_t row_digest(const Cell *row, int columns);

/* Returns false for a row that makes no sense, which counts as damage. */
typedef bool (*RowVisitor)(const Cell *row, void *user);

static inline bool database_well(const Database *database) {
    return database->status == OUTFLANK_OK;
}

/* These keep the first failure, and return false. */
__attribute__((format(printf, 3, 4))) bool database_fail(Database *database, outflank_status status,
                                                         const char *format, ...);
bool database_damaged(Database *database, const char *detail);

__attribute__((format(printf, 2, 3))) void database_add_to_error(Database *database,
                                                                 const char *format, ...);

/* Begins a transaction and has SQLite check the file, without changing it. */
bool database_open(Database *database, const char *path, int current_version);

/* For a file that is not to be written: from now on a private copy, which can be, stands in. */
bool database_stand_copy_in(Database *database);

/* Ends the opening: commits what was created or migrated, and from then on shares the file. */
bool database_share(Database *database);

/* What is not committed is lost. */
void database_close(Database *database);

/* A commit must wait for other programs to stop reading. The first of these waits for as long as
 * that takes; the second waits briefly, and else leaves the changes to a later commit. */
bool database_commit(Database *database);
bool database_try_commit(Database *database);

/* For SQL that is run once. They format it as sqlite3_mprintf does. The number is 0 if there is no
 * row. */
bool database_run(Database *database, const char *format, ...);
int64_t database_number(Database *database, const char *format, ...);

/* These keep their statements. A write's last parameter is the digest; a read selects whole rows.
 */
bool database_write(Database *database, const char *sql, const Cell *row);
bool database_delete(Database *database, const char *sql, const Cell *parameters);
bool database_read(Database *database, const char *sql, const Cell *parameters, RowVisitor visit,
                   void *user);

/* The file as bytes, which can be read even after it has been refused. The size is -1 if it could
 * not be opened. What lies past the end, or cannot be read, comes as zeros. */
int64_t database_file_size(const Database *database);
bool database_read_bytes(const Database *database, int64_t offset, void *bytes, int count);

#endif
