#include "checkpoint/database.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "frame/frame.h"

enum { SCHEMA_VERSION = 1, APPLICATION_ID = 0x4f464c4b /* "OFLK" */ };

/* A process that was just killed may take a moment to let go. */
enum { PATIENCE_MILLISECONDS = 1000 };

enum { SHORTEST_SYNC_SECONDS = 5 };

static const char schema[] =
    "CREATE TABLE records (board TEXT, window_lower INTEGER, window_upper INTEGER,"
    " all_moves INTEGER, with_line INTEGER, finished INTEGER, lower INTEGER, upper INTEGER,"
    " move TEXT, line TEXT, moves TEXT, nodes INTEGER, microseconds INTEGER, digest INTEGER,"
    " PRIMARY KEY (board, window_lower, window_upper, all_moves, with_line)) WITHOUT ROWID;"
    "CREATE TABLE subproblems (root TEXT, board TEXT, lower INTEGER, upper INTEGER, move TEXT,"
    " guesses TEXT, split_from INTEGER, digest INTEGER, PRIMARY KEY (root, board)) WITHOUT ROWID;"
    "CREATE TABLE jobs (root TEXT, board TEXT, alpha INTEGER, level INTEGER, finished INTEGER,"
    " score INTEGER, move TEXT, nodes INTEGER, microseconds INTEGER, worker INTEGER,"
    " digest INTEGER);";

static const struct {
    const char *name;
    int columns, key_columns;
    const char *condition;
} tables[TABLE_COUNT] = {
    [RECORDS] = {"records", RECORD_MICROSECONDS + 1, RECORD_WITH_LINE + 1,
                 "(board, window_lower, window_upper, all_moves, with_line) = (?, ?, ?, ?, ?)"},
    [SUBPROBLEMS] = {"subproblems", SUB_SPLIT_FROM + 1, 1, "root = ?"},
    [JOBS] = {"jobs", JOB_WORKER + 1, 1, "root = ?"}};

struct Database {
    const char *path;
    sqlite3 *connection;
    sqlite3_stmt *reads[TABLE_COUNT], *writes[TABLE_COUNT];
    pthread_mutex_t lock;
    double sync_seconds, next_sync;
    bool failed;
};

static bool give_up(Database *database, ExitCode code, const char *what, const char *detail) {
    if (!database->failed)
        fail(code, "%s: %s%s%s", database->path, what, detail ? ": " : "", detail ? detail : "");
    database->failed = true;
    interrupt_now();
    return false;
}

static bool damaged(Database *database, const char *detail) {
    return give_up(database, EXIT_BAD_INPUT, "the checkpoint is damaged", detail);
}

static bool check(Database *database, int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return !database->failed;
    const char *message = sqlite3_errmsg(database->connection);
    if (code == SQLITE_BUSY)
        return give_up(database, EXIT_SYSTEM, "another process is using this checkpoint", NULL);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        return damaged(database, message);
    int cause = sqlite3_system_errno(database->connection);
    bool from_system = cause != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN);
    return give_up(database, EXIT_SYSTEM, "cannot keep the checkpoint",
                   from_system ? strerror(cause) : message);
}

static bool execute(Database *database, const char *sql) {
    return !database->failed && check(database, sqlite3_exec(database->connection, sql, 0, 0, 0));
}

static bool prepare(Database *database, const char *sql, sqlite3_stmt **statement) {
    return !database->failed &&
           check(database, sqlite3_prepare_v2(database->connection, sql, -1, statement, NULL));
}

static int64_t number_from(Database *database, const char *query) {
    sqlite3_stmt *statement = NULL;
    bool found = prepare(database, query, &statement) && check(database, sqlite3_step(statement));
    int64_t number = found ? sqlite3_column_int64(statement, 0) : -1;
    sqlite3_finalize(statement);
    return number;
}

/* SQLite may write to a file just by opening it, so it gets only those that are ours or empty. */
static bool check_ownership(Database *database) {
    static const char magic[] = "SQLite format 3";
    enum { ID_OFFSET = 68 };
    struct stat status;
    if (stat(database->path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0))
        return true;
    if (!S_ISREG(status.st_mode))
        return give_up(database, EXIT_BAD_INPUT, "a checkpoint must be a plain file", NULL);
    char header[ID_OFFSET + 4] = {0};
    int file = open(database->path, O_RDONLY | O_CLOEXEC);
    int cause = file < 0 || read(file, header, sizeof header) < 0 ? errno : 0;
    if (file >= 0)
        close(file);
    if (cause != 0)
        return give_up(database, EXIT_SYSTEM, "cannot read the checkpoint", strerror(cause));
    return (memcmp(header, magic, sizeof magic) == 0 &&
            memcmp(header + ID_OFFSET, "OFLK", 4) == 0) ||
           give_up(database, EXIT_BAD_INPUT, "this is not an Outflank checkpoint", NULL);
}

/* The lock is held from here to the close. That also lets the write-ahead log do without shared
 * memory, which network file systems lack. */
static bool take_file(Database *database) {
    Text name = {0}; /* ":memory:" and "file:..." are file names like any other */
    text_printf(&name, "%s%s", database->path[0] == '/' ? "" : "./", database->path);
    int code = sqlite3_open_v2(name.bytes, &database->connection,
                               SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL);
    text_free(&name);
    return check(database, code) &&
           check(database, sqlite3_busy_timeout(database->connection, PATIENCE_MILLISECONDS)) &&
           execute(database, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
}

static bool create_or_examine(Database *database) {
    Text text = {0};
    int64_t version = number_from(database, "PRAGMA user_version");
    if (version == 0 && number_from(database, "SELECT count(*) FROM sqlite_master") == 0) {
        text_printf(&text, "PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                    APPLICATION_ID, SCHEMA_VERSION, schema);
        execute(database, text.bytes);
    } else if (version != SCHEMA_VERSION) {
        text_printf(&text, "it has version %lld, and this Outflank reads version %d",
                    (long long)version, SCHEMA_VERSION);
        give_up(database, EXIT_BAD_INPUT, "cannot use the checkpoint", text.bytes);
    } else if (number_from(database, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)") != 1) {
        damaged(database, "it fails SQLite's own check");
    }
    text_free(&text);
    return execute(database, "COMMIT; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
}

static bool prepare_statements(Database *database) {
    Text sql = {0};
    for (int table = 0; table < TABLE_COUNT; table++) {
        text_clear(&sql);
        text_printf(&sql, "SELECT * FROM %s WHERE %s", tables[table].name, tables[table].condition);
        prepare(database, sql.bytes, &database->reads[table]);
        text_clear(&sql);
        text_printf(&sql, "INSERT OR REPLACE INTO %s VALUES (", tables[table].name);
        for (int i = 0; i <= tables[table].columns; i++)
            text_add(&sql, i < tables[table].columns ? "?, " : "?)");
        prepare(database, sql.bytes, &database->writes[table]);
    }
    text_free(&sql);
    return !database->failed;
}

Database *database_open(const char *path, double sync_seconds) {
    if (sync_seconds < SHORTEST_SYNC_SECONDS)
        sync_seconds = SHORTEST_SYNC_SECONDS;
    Database *database = must_have(malloc(sizeof *database));
    *database = (Database){.path = path,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .sync_seconds = sync_seconds,
                           .next_sync = wall_seconds() + sync_seconds};
    if (check_ownership(database) && take_file(database) && create_or_examine(database) &&
        prepare_statements(database))
        return database;
    database_close(database);
    return NULL;
}

void database_close(Database *database) {
    if (!database)
        return;
    for (int table = 0; table < TABLE_COUNT; table++) {
        sqlite3_finalize(database->reads[table]);
        sqlite3_finalize(database->writes[table]);
    }
    sqlite3_close(database->connection);
    free(database);
}

void database_begin(Database *database) {
    pthread_mutex_lock(&database->lock);
    execute(database, "BEGIN");
}

/* After a failure, the close rolls back what is left. */
bool database_end(Database *database) {
    if (execute(database, "COMMIT") && wall_seconds() >= database->next_sync) {
        execute(database, "PRAGMA wal_checkpoint");
        database->next_sync = wall_seconds() + database->sync_seconds;
    }
    bool well = !database->failed;
    pthread_mutex_unlock(&database->lock);
    return well;
}

/* 64-bit FNV-1a of the cells as text, each followed by a zero byte. */
static int64_t digest_of(const Cell *row, int columns) {
    uint64_t digest = 0xcbf29ce484222325;
    for (const Cell *cell = row; cell < row + columns; cell++) {
        char number[24];
        const char *text =
            cell->text ? cell->text
                       : sqlite3_snprintf(sizeof number, number, "%lld", (long long)cell->number);
        do
            digest = (digest ^ (unsigned char)*text) * 0x100000001b3;
        while (*text++);
    }
    return (int64_t)digest;
}

static void bind_cells(Database *database, sqlite3_stmt *statement, const Cell *cells, int count) {
    for (int i = 0; i < count; i++)
        check(database, cells[i].text
                            ? sqlite3_bind_text(statement, i + 1, cells[i].text, -1, SQLITE_STATIC)
                            : sqlite3_bind_int64(statement, i + 1, cells[i].number));
}

/* SQLite requires a bound text to last for as long as it is bound. */
static void release(sqlite3_stmt *statement) {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
}

void database_write(Database *database, TableName table, const Cell row[MAX_COLUMNS]) {
    sqlite3_stmt *statement = database->writes[table];
    int columns = tables[table].columns;
    bind_cells(database, statement, row, columns);
    if (check(database, sqlite3_bind_int64(statement, columns + 1, digest_of(row, columns))))
        check(database, sqlite3_step(statement));
    release(statement);
}

static bool fetch_row(Database *database, TableName table, const Cell *key, Cell *row) {
    sqlite3_stmt *statement = database->reads[table];
    int columns = tables[table].columns;
    for (int i = 0; i < columns; i++) {
        row[i].number = sqlite3_column_int64(statement, i);
        row[i].text = (const char *)sqlite3_column_text(statement, i);
        if (!row[i].text && sqlite3_errcode(database->connection) == SQLITE_NOMEM)
            return check(database, SQLITE_NOMEM);
        if (!row[i].text)
            return false;
    }
    return digest_of(row, columns) == sqlite3_column_int64(statement, columns) &&
           digest_of(row, tables[table].key_columns) == digest_of(key, tables[table].key_columns);
}

void database_read(Database *database, TableName table, const Cell key[MAX_COLUMNS],
                   bool (*visit)(const Cell *row, void *user), void *user) {
    sqlite3_stmt *statement = database->reads[table];
    bind_cells(database, statement, key, tables[table].key_columns);
    int code = SQLITE_OK;
    while (!database->failed && (code = sqlite3_step(statement)) == SQLITE_ROW) {
        Cell row[MAX_COLUMNS];
        if (!fetch_row(database, table, key, row))
            damaged(database, "a row does not match its digest");
        else if (!visit(row, user))
            damaged(database, "a row has an impossible value");
    }
    check(database, code);
    release(statement);
}
