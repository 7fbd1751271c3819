/* The file keeps a rollback journal. A write-ahead log would need shared memory, which network file
 * systems lack, and would leave committed proofs in a second file after a kill. */
#include "tasks/store/database.h"

#include <errno.h>
#include <math.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/system.h"
#include "tasks/checksum/checksum.h"

/* Seconds to wait for a lock. A process that was just killed may take a moment to let go. */
#define BRIEF_PATIENCE 1.0
#define LONG_PATIENCE 60.0

/* Places in SQLite's header. */
enum { WRITE_VERSION = 18, WRITE_AHEAD_LOG = 2, APPLICATION_ID = 68, HEADER_BYTES = 72 };

bool database_fail(Database *database, outflank_status status, const char *format, ...) {
    if (!database_well(database))
        return false;
    database->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(database->error, sizeof database->error, format, arguments);
    va_end(arguments);
    return false;
}

void database_add_to_error(Database *database, const char *format, ...) {
    size_t length = strlen(database->error);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(database->error + length, sizeof database->error - length, format, arguments);
    va_end(arguments);
}

bool database_damaged(Database *database, const char *detail) {
    database->damaged |= database_well(database);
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
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
        code == SQLITE_CONSTRAINT)
        return database_damaged(database, message);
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

/* SQLite's busy handler. */
static int wait_for_lock(void *user, int tries) {
    enum { LONGEST_NAP_MILLISECONDS = 100 };
    Database *database = user;
    const outflank_store_options *options = &database->options;
    if (tries == 0)
        database->waiting_since = clock_seconds();
    double waited = clock_seconds() - database->waiting_since;
    if (waited >= database->patience ||
        (options->keep_waiting && !options->keep_waiting(waited, options->user)))
        return false;
    sqlite3_sleep(min_int(tries + 1, LONGEST_NAP_MILLISECONDS));
    return true;
}

/* A writer waits only here. Elsewhere SQLite wants a lock only to spill its cache. */
static int run_patiently(Database *database, const char *sql, double patience) {
    database->patience = patience;
    int code = sqlite3_exec(database->connection, sql, NULL, NULL, NULL);
    database->patience = 0;
    return code;
}

static bool run(Database *database, const char *sql) {
    return database_well(database) &&
           check(database,
                 sql ? sqlite3_exec(database->connection, sql, NULL, NULL, NULL) : SQLITE_NOMEM);
}

bool database_run(Database *database, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    database->changed = true;
    run(database, sql);
    sqlite3_free(sql);
    return database_well(database);
}

static bool prepare(Database *database, const char *sql, sqlite3_stmt **statement) {
    return database_well(database) &&
           check(database, sql ? sqlite3_prepare_v2(database->connection, sql, -1, statement, NULL)
                               : SQLITE_NOMEM);
}

int64_t database_number(Database *database, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    sqlite3_stmt *statement = NULL;
    int code = prepare(database, sql, &statement) ? sqlite3_step(statement) : SQLITE_DONE;
    int64_t number =
        check(database, code) && code == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    sqlite3_free(sql);
    return number;
}

/* The bytes are read through SQLite's own descriptor: closing another would drop its locks. */
static sqlite3_file *file_of(const Database *database) {
    sqlite3_file *file = NULL;
    if (database->connection)
        sqlite3_file_control(database->connection, NULL, SQLITE_FCNTL_FILE_POINTER, &file);
    return file && file->pMethods ? file : NULL;
}

int64_t database_file_size(const Database *database) {
    sqlite3_file *file = file_of(database);
    sqlite3_int64 size = 0;
    return file && file->pMethods->xFileSize(file, &size) == SQLITE_OK ? size : -1;
}

bool database_read_bytes(const Database *database, int64_t offset, void *bytes, int count) {
    sqlite3_file *file = file_of(database);
    memset(bytes, 0, (size_t)count);
    int code = file ? file->pMethods->xRead(file, bytes, count, offset) : SQLITE_IOERR;
    return code == SQLITE_OK || code == SQLITE_IOERR_SHORT_READ;
}

static bool must_exist(const Database *database) {
    return database->options.flags & (OUTFLANK_STORE_READ_ONLY | OUTFLANK_STORE_EXISTING);
}

static bool open_connection(Database *database, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return database_fail(database, OUTFLANK_ERROR_SYNTAX, "a checkpoint must be a plain file");
    /* ":memory:" and "file:..." are file names like any other. Even a reader asks to write, so
     * that it can undo a commit that a kill cut short; SQLite settles for less. */
    bool is_special = path[0] == ':' || path[0] == '\0' || strncmp(path, "file:", 5) == 0;
    char *name = sqlite3_mprintf("%s%s", is_special ? "./" : "", path);
    int flags = SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_READWRITE |
                (must_exist(database) ? 0 : SQLITE_OPEN_CREATE);
    int code = name ? sqlite3_open_v2(name, &database->connection, flags, NULL) : SQLITE_NOMEM;
    sqlite3_free(name);
    if (code == SQLITE_CANTOPEN)
        database_fail(database, must_exist(database) ? OUTFLANK_ERROR_SYNTAX : OUTFLANK_ERROR_IO,
                      "cannot %s the checkpoint: %s", must_exist(database) ? "open" : "keep",
                      system_cause(database));
    if (!check(database, code)) {
        sqlite3_close(database->connection);
        database->connection = NULL;
        return false;
    }
    database->writable = !(database->options.flags & OUTFLANK_STORE_READ_ONLY) &&
                         !sqlite3_db_readonly(database->connection, "main");
    sqlite3_busy_handler(database->connection, wait_for_lock, database);
    return true;
}

/* SQLite may write to a file at its first query, so it gets only those that are ours or empty. */
static bool read_header(Database *database, char header[HEADER_BYTES]) {
    static const char magic[] = "SQLite format 3";
    if (!database_read_bytes(database, 0, header, HEADER_BYTES))
        return database_fail(database, OUTFLANK_ERROR_IO, "cannot read the checkpoint: %s",
                             strerror(errno));
    bool ours =
        memcmp(header, magic, sizeof magic) == 0 && memcmp(header + APPLICATION_ID, "OFLK", 4) == 0;
    database->foreign = !ours && database_file_size(database) != 0;
    if (database->foreign)
        return database_fail(database, OUTFLANK_ERROR_SYNTAX,
                             "this is not an Outflank checkpoint, or its header is damaged");
    return (unsigned char)header[WRITE_VERSION] <= WRITE_AHEAD_LOG ||
           database_damaged(database, "its header has an impossible value");
}

/* Tries only twice, since a writer lets go for an instant at each commit. */
static bool take_file(Database *database) {
    int code = run_patiently(database, "BEGIN IMMEDIATE", 0);
    if (code != SQLITE_BUSY)
        return check(database, code);
    sqlite3_sleep((int)(1000 * BRIEF_PATIENCE));
    return run(database, "BEGIN IMMEDIATE");
}

static bool read_version(Database *database, int current_version) {
    int64_t version = database_number(database, "PRAGMA user_version");
    if (version < 0 || version > current_version)
        return database_fail(database, OUTFLANK_ERROR_SYNTAX,
                             "cannot use the checkpoint: it has version %lld, and this Outflank "
                             "reads up to version %d",
                             (long long)version, current_version);
    database->version = (int)version;
    if (version == 0 && database_number(database, "SELECT count(*) FROM sqlite_master") > 0)
        return database_damaged(database, "it has no version");
    if (version == 0 && must_exist(database))
        return database_fail(database, OUTFLANK_ERROR_SYNTAX, "the checkpoint is an empty file");
    return database_well(database);
}

/* SQLite's report may have a heading; its last line names the first damage. */
static bool check_pages(Database *database) {
    sqlite3_stmt *statement = NULL;
    if (prepare(database, "PRAGMA integrity_check(1)", &statement) &&
        check(database, sqlite3_step(statement))) {
        const char *report = (const char *)sqlite3_column_text(statement, 0);
        const char *last_line = report ? strrchr(report, '\n') : NULL;
        if (!report)
            check(database, SQLITE_NOMEM);
        else if (strcmp(report, "ok") != 0)
            database_damaged(database, last_line ? last_line + 1 : report);
    }
    sqlite3_finalize(statement);
    return database_well(database);
}

bool database_stand_copy_in(Database *database) {
    sqlite3 *copy = NULL;
    int code = sqlite3_open("", &copy);
    sqlite3_backup *backup =
        code == SQLITE_OK ? sqlite3_backup_init(copy, "main", database->connection, "main") : NULL;
    code = backup ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM;
    sqlite3_backup_finish(backup);
    bool copied = check(database, code);
    sqlite3_close(database->connection);
    database->connection = copy;
    return copied && run(database, "PRAGMA recursive_triggers = ON; BEGIN");
}

/* Deleted rows are wiped, so that a salvage cannot find them. A row that is replaced must leave the
 * totals, and SQLite runs a trigger for that only if triggers are recursive. */
static const char settings[] = "PRAGMA secure_delete = ON; PRAGMA recursive_triggers = ON;"
                               "PRAGMA temp_store = MEMORY; PRAGMA fullfsync = ON";

bool database_open(Database *database, const char *path, int current_version) {
    char header[HEADER_BYTES];
    if (!open_connection(database, path) || !read_header(database, header) ||
        !run(database, settings))
        return false;
    /* Version 1 kept a write-ahead log, under such a lock. */
    bool logged = header[WRITE_VERSION] == WRITE_AHEAD_LOG;
    if ((logged && !run(database, "PRAGMA locking_mode = EXCLUSIVE")) ||
        !(database->writable ? take_file(database) : run(database, "BEGIN")))
        return false;
    database->changed = logged;
    database->patience = database->writable ? 0 : logged ? BRIEF_PATIENCE : LONG_PATIENCE;
    if (!read_version(database, current_version))
        return false;
    database->known_whole =
        database->options.flags & OUTFLANK_STORE_UNCHANGED && database->version == current_version;
    return database->known_whole || check_pages(database);
}

bool database_share(Database *database) {
    if (!database->writable)
        return run(database, "COMMIT");
    /* SQLite lets an exclusive lock go only when the next transaction ends. */
    if (database->changed && database_well(database))
        check(database, run_patiently(database,
                                      "COMMIT; PRAGMA journal_mode = DELETE;"
                                      "PRAGMA locking_mode = NORMAL; BEGIN IMMEDIATE",
                                      INFINITY));
    return database_commit(database) && run(database, "PRAGMA cache_size = -65536");
}

void database_close(Database *database) {
    for (int i = 0; i < MAX_STATEMENTS; i++)
        sqlite3_finalize(database->prepared[i]);
    sqlite3_close(database->connection);
}

static bool commit(Database *database, double patience) {
    if (!database->writable || !database->changed || !database_well(database))
        return database_well(database);
    int code = run_patiently(database, "COMMIT", patience);
    database->stalled = code == SQLITE_BUSY;
    if (database->stalled && patience < INFINITY)
        return true;
    database->changed = false;
    return check(database, code) &&
           check(database, run_patiently(database, "BEGIN IMMEDIATE", LONG_PATIENCE));
}

bool database_commit(Database *database) {
    return commit(database, INFINITY);
}

bool database_try_commit(Database *database) {
    return commit(database, database->stalled ? 0 : BRIEF_PATIENCE);
}

static sqlite3_stmt *statement_for(Database *database, const char *sql) {
    sqlite3_stmt **kept = database->prepared;
    while (*kept && strcmp(sqlite3_sql(*kept), sql) != 0)
        kept++;
    assert(kept < database->prepared + MAX_STATEMENTS - 1);
    if (!*kept)
        prepare(database, sql, kept);
    return database_well(database) ? *kept : NULL;
}

int64_t row_digest(const Cell *row, int columns) {
    uint64_t digest = EMPTY_DIGEST;
    for (const Cell *cell = row; cell < row + columns; cell++)
        digest = cell->text ? digest_text(digest, cell->text) : digest_number(digest, cell->number);
    return (int64_t)digest;
}

static bool bind_cells(Database *database, sqlite3_stmt *statement, const Cell *cells, int count) {
    for (int i = 0; i < count; i++)
        check(database, cells[i].text
                            ? sqlite3_bind_text(statement, i + 1, cells[i].text, -1, SQLITE_STATIC)
                            : sqlite3_bind_int64(statement, i + 1, cells[i].number));
    return database_well(database);
}

/* SQLite requires a bound text to last for as long as it is bound. */
static bool release(Database *database, sqlite3_stmt *statement) {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return database_well(database);
}

static bool change(Database *database, const char *sql, const Cell *cells, bool with_digest) {
    sqlite3_stmt *statement = statement_for(database, sql);
    if (!statement)
        return false;
    int count = sqlite3_bind_parameter_count(statement) - with_digest;
    if (with_digest)
        check(database, sqlite3_bind_int64(statement, count + 1, row_digest(cells, count)));
    database->changed = true;
    if (bind_cells(database, statement, cells, count))
        check(database, sqlite3_step(statement));
    return release(database, statement);
}

bool database_write(Database *database, const char *sql, const Cell *row) {
    return change(database, sql, row, true);
}

bool database_delete(Database *database, const char *sql, const Cell *parameters) {
    return change(database, sql, parameters, false);
}

static bool fetch_row(Database *database, sqlite3_stmt *statement, Cell row[MAX_COLUMNS]) {
    int columns = sqlite3_column_count(statement) - 1;
    for (int i = 0; i < MAX_COLUMNS; i++) {
        row[i] = (Cell){"", 0};
        if (i >= columns)
            continue;
        int type = sqlite3_column_type(statement, i);
        if (type != SQLITE_INTEGER && type != SQLITE_TEXT)
            return false;
        row[i].number = sqlite3_column_int64(statement, i);
        row[i].text = (const char *)sqlite3_column_text(statement, i);
        if (!row[i].text)
            return check(database, SQLITE_NOMEM);
    }
    return columns <= MAX_COLUMNS &&
           row_digest(row, columns) == sqlite3_column_int64(statement, columns);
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
            database_damaged(database, "a row does not match its digest");
        else if (visit && !visit(row, user))
            database_damaged(database, "a row has an impossible value");
    }
    check(database, code);
    return release(database, statement);
}
