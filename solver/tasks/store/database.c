/* The file keeps a rollback journal. A write-ahead log would need either shared memory, which
 * network file systems lack, or a lock that keeps readers out. */
#include "tasks/store/database.h"

#include <errno.h>
#include <sqlite3.h>
#include <string.h>
#include <sys/stat.h>

#include "base/system.h"

/* A process that was just killed may take a moment to let go. Readers and commits are brief. */
enum { RIVAL_PATIENCE_MILLISECONDS = 1000, PATIENCE_MILLISECONDS = 60000 };

/* Places in SQLite's header. */
enum { WRITE_VERSION = 18, WRITE_AHEAD_LOG = 2, APPLICATION_ID = 68, HEADER_BYTES = 72 };

static bool damaged(Database *database, const char *detail) {
    return database_fail(database, OUTFLANK_ERROR_SYNTAX, "the checkpoint is damaged: %s", detail);
}

static const char *system_cause(const Database *database) {
    return strerror(system_errno(sqlite3_system_errno(database->connection)));
}

static bool check(Database *database, int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return database_well(database);
    const char *message = sqlite3_errmsg(database->connection);
    int cause = sqlite3_system_errno(database->connection);
    code &= 0xff;
    if (code == SQLITE_NOMEM)
        return database_fail(database, OUTFLANK_ERROR_MEMORY, "out of memory");
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        return damaged(database, message);
    if (code == SQLITE_BUSY) {
        sqlite3_file_control(database->connection, NULL, SQLITE_FCNTL_LAST_ERRNO, &cause);
        if (errno != ENOLCK && cause != ENOLCK)
            return database_fail(database, OUTFLANK_ERROR_BUSY,
                                 "another process is using this checkpoint");
        message = "this file system does not support locks";
    }
    bool from_system = cause != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN);
    return database_fail(database, OUTFLANK_ERROR_IO, "cannot keep the checkpoint: %s",
                         from_system ? system_cause(database) : message);
}

bool database_run(Database *database, const char *sql) {
    return database_well(database) &&
           check(database, sqlite3_exec(database->connection, sql, NULL, NULL, NULL));
}

static bool prepare(Database *database, const char *sql, sqlite3_stmt **statement) {
    return database_well(database) &&
           check(database, sqlite3_prepare_v2(database->connection, sql, -1, statement, NULL));
}

int64_t database_number(Database *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    bool found = prepare(database, sql, &statement) && check(database, sqlite3_step(statement));
    int64_t number = found ? sqlite3_column_int64(statement, 0) : -1;
    sqlite3_finalize(statement);
    return number;
}

static bool open_connection(Database *database, const char *path, bool read_only) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return database_fail(database, OUTFLANK_ERROR_SYNTAX, "a checkpoint must be a plain file");
    /* ":memory:" and "file:..." are file names like any other. Even a reader asks to write, so
     * that it can undo a commit that a kill cut short; SQLite settles for less. */
    bool is_special = path[0] == ':' || path[0] == '\0' || strncmp(path, "file:", 5) == 0;
    char *name = sqlite3_mprintf("%s%s", is_special ? "./" : "", path);
    int flags = SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE | (read_only ? 0 : SQLITE_OPEN_CREATE);
    int code = name ? sqlite3_open_v2(name, &database->connection, flags, NULL) : SQLITE_NOMEM;
    sqlite3_free(name);
    if (code == SQLITE_CANTOPEN && read_only)
        return database_fail(database, OUTFLANK_ERROR_SYNTAX, "cannot open the checkpoint: %s",
                             system_cause(database));
    if (!check(database, code))
        return false;
    database->writable = !read_only && !sqlite3_db_readonly(database->connection, "main");
    return true;
}

/* SQLite may write to a file at its first query, so it gets only those that are ours or empty.
 * The header is read through SQLite's own descriptor: closing another would drop its locks. */
static bool read_header(Database *database, char header[HEADER_BYTES]) {
    static const char magic[] = "SQLite format 3";
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    sqlite3_file_control(database->connection, NULL, SQLITE_FCNTL_FILE_POINTER, &file);
    int code = file->pMethods->xFileSize(file, &size);
    if (code == SQLITE_OK && size >= HEADER_BYTES)
        code = file->pMethods->xRead(file, header, HEADER_BYTES, 0);
    bool ours =
        memcmp(header, magic, sizeof magic) == 0 && memcmp(header + APPLICATION_ID, "OFLK", 4) == 0;
    database->foreign = code == SQLITE_OK && size > 0 && !ours;
    return check(database, code) &&
           (!database->foreign ||
            database_fail(database, OUTFLANK_ERROR_SYNTAX, "this is not an Outflank checkpoint"));
}

/* Tries only twice, since a writer lets go for an instant at each commit. */
static bool take_file(Database *database) {
    int code = sqlite3_exec(database->connection, "BEGIN IMMEDIATE", NULL, NULL, NULL);
    if (code != SQLITE_BUSY)
        return check(database, code);
    sqlite3_sleep(RIVAL_PATIENCE_MILLISECONDS);
    return database_run(database, "BEGIN IMMEDIATE");
}

static bool stand_copy_in(Database *database) {
    sqlite3 *copy = NULL;
    int code = sqlite3_open("", &copy);
    sqlite3_backup *backup =
        code == SQLITE_OK ? sqlite3_backup_init(copy, "main", database->connection, "main") : NULL;
    code = backup ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM;
    sqlite3_backup_finish(backup);
    bool copied = check(database, code);
    sqlite3_close(database->connection);
    database->connection = copy;
    return copied && database_run(database, "BEGIN");
}

bool database_open(Database *database, const char *path, bool read_only, int current_version) {
    char header[HEADER_BYTES] = {0};
    if (!open_connection(database, path, read_only) || !read_header(database, header))
        return false;
    /* Version 1 kept a write-ahead log, under such a lock. */
    bool logged = header[WRITE_VERSION] == WRITE_AHEAD_LOG;
    if ((logged && !database_run(database, "PRAGMA locking_mode = EXCLUSIVE")) ||
        (database->writable && !take_file(database)))
        return false;
    sqlite3_busy_timeout(database->connection,
                         logged ? RIVAL_PATIENCE_MILLISECONDS : PATIENCE_MILLISECONDS);
    int64_t version = database_number(database, "PRAGMA user_version");
    if (version == 0 && database_number(database, "SELECT count(*) FROM sqlite_master") > 0)
        return damaged(database, "it has no version");
    if (version < 0 || version > current_version)
        return database_fail(database, OUTFLANK_ERROR_SYNTAX,
                             "cannot use the checkpoint: it has version %lld, and this Outflank "
                             "reads up to version %d",
                             (long long)version, current_version);
    database->version = (int)version;
    if (database->writable &&
        database_number(database, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)") != 1)
        return damaged(database, "it fails SQLite's own check");
    return database->writable || version == current_version || stand_copy_in(database);
}

bool database_share(Database *database) {
    if (!database->writable)
        return database_well(database);
    return database_run(database,
                        "COMMIT; PRAGMA journal_mode = DELETE; PRAGMA cache_size = -65536;"
                        "PRAGMA fullfsync = ON; PRAGMA locking_mode = NORMAL; BEGIN IMMEDIATE") &&
           database_commit(database); /* only now is an exclusive lock let go */
}

void database_close(Database *database) {
    for (int i = 0; i < MAX_STATEMENTS; i++)
        sqlite3_finalize(database->prepared[i].statement);
    sqlite3_close(database->connection);
}

bool database_commit(Database *database) {
    return database->writable ? database_run(database, "COMMIT; BEGIN IMMEDIATE")
                              : database_well(database);
}

static sqlite3_stmt *statement_for(Database *database, const char *sql) {
    int i = 0;
    while (database->prepared[i].sql && database->prepared[i].sql != sql)
        i++;
    assert(i < MAX_STATEMENTS - 1);
    if (!database->prepared[i].sql && prepare(database, sql, &database->prepared[i].statement))
        database->prepared[i].sql = sql;
    return database_well(database) ? database->prepared[i].statement : NULL;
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
static bool release(Database *database, sqlite3_stmt *statement) {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return database_well(database);
}

bool database_write(Database *database, const char *sql, const Cell *row) {
    sqlite3_stmt *statement = statement_for(database, sql);
    if (!statement)
        return false;
    int columns = sqlite3_bind_parameter_count(statement) - 1;
    bind_cells(database, statement, row, columns);
    if (check(database, sqlite3_bind_int64(statement, columns + 1, digest_of(row, columns))))
        check(database, sqlite3_step(statement));
    return release(database, statement);
}

static bool fetch_row(Database *database, sqlite3_stmt *statement, Cell row[MAX_COLUMNS]) {
    int columns = sqlite3_column_count(statement) - 1;
    for (int i = 0; i < MAX_COLUMNS; i++) {
        row[i] = (Cell){"", 0};
        if (i >= columns)
            continue;
        row[i].number = sqlite3_column_int64(statement, i);
        row[i].text = (const char *)sqlite3_column_text(statement, i);
        if (!row[i].text && sqlite3_errcode(database->connection) == SQLITE_NOMEM)
            return check(database, SQLITE_NOMEM);
        if (!row[i].text)
            return false;
    }
    return columns <= MAX_COLUMNS &&
           digest_of(row, columns) == sqlite3_column_int64(statement, columns);
}

bool database_read(Database *database, const char *sql, const Cell *parameters, RowVisitor visit,
                   void *user) {
    sqlite3_stmt *statement = statement_for(database, sql);
    if (!statement)
        return false;
    bind_cells(database, statement, parameters, sqlite3_bind_parameter_count(statement));
    int code = SQLITE_OK;
    while (database_well(database) && (code = sqlite3_step(statement)) == SQLITE_ROW) {
        Cell row[MAX_COLUMNS];
        if (!fetch_row(database, statement, row))
            damaged(database, "a row does not match its digest");
        else if (!visit(row, user))
            damaged(database, "a row has an impossible value");
    }
    check(database, code);
    return release(database, statement);
}
