/* The rows of a checkpoint, as they would come from a file whose digests hold. A line is a row: a
 * digit for its table, then its cells, each after a tab. This file stands in for database.c. */
#include "streams.h"

#include <stdlib.h>
#include <string.h>

#include "support/boards.h"
#include "support/records.h"
#include "tasks/store/tables.h"

/* The SQL that reads each table starts so. */
static const char *const readings[] = {"SELECT * FROM records", "SELECT * FROM subproblems",
                                       "SELECT * FROM jobs", "SELECT * FROM positions"};

static const char *rows;

bool database_open(Database *database, const char *path, bool read_only, int current_version) {
    (void)path, (void)read_only, (void)current_version;
    database->version = 1;
    return true;
}

bool database_share(Database *database) {
    return database_well(database);
}

void database_close(Database *database) {
    (void)database;
}

bool database_commit(Database *database) {
    return database_well(database);
}

bool database_run(Database *database, const char *sql) {
    (void)sql;
    return database_well(database);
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
    (void)parameters;
    size_t table = 0;
    while (table < COUNT_OF(readings) &&
           strncmp(sql, readings[table], strlen(readings[table])) != 0)
        table++;
    for (const char *at = rows; at && database_well(database); at = strchr(at, '\n')) {
        at += strspn(at, "\n");
        if (*at != (char)('0' + table))
            continue;
        Cell row[MAX_COLUMNS];
        at++;
        for (Cell *cell = row; cell < row + MAX_COLUMNS; cell++) {
            at += *at == '\t';
            size_t length = strcspn(at, "\t\n");
            *cell = (Cell){must_have(strndup(at, length)), strtoll(at, NULL, 10)};
            at += length;
        }
        if (!visit(row, user))
            database_fail(database, OUTFLANK_ERROR_SYNTAX, "damaged");
        for (Cell *cell = row; cell < row + MAX_COLUMNS; cell++)
            free((void *)cell->text);
    }
    return database_well(database);
}

static void check_bounds(int lower, int upper, int move) {
    assert_true(-64 <= lower && lower <= upper && upper <= 64);
    assert_in_range(move, 0, NO_MOVE);
}

static void check_job(const outflank_job *job, const outflank_job_result *result, void *user) {
    (void)user;
    assert_false(job->position.black & job->position.white);
    check_bounds(result->score, result->score, result->move);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    /* The two positions of the fixtures. */
    outflank_position root = position_from_text(
        data[0] & 1 ? "XOOOOOOOXXOOXXO-XXXOOOX-XOXOOOXXXOOOOOXXXOOOOOXXX--OOOOXX--OOO-O X"
                    : FFO_40 " X");
    char *text = must_have(strndup((const char *)data + 1, size - 1));
    rows = text;
    schema_make_current(&(Database){.version = 1});
    outflank_result result = {0};
    record_read(&(Database){0}, &(Record){root, -65, 65, data[0] & 2, true, false}, &result);
    check_bounds(result.lower, result.upper, result.move);
    assert_in_range(result.pv_length, 0, OUTFLANK_MAX_PLIES);
    assert_in_range(result.move_count, 0, 64);
    static Page page;
    page.last.text[0] = '\0';
    positions_next_page(&(Database){0}, &page);
    for (int i = 0; i < page.count; i++)
        for (int level = 0; level < LEVELS; level++) {
            Bounds bounds = page.rows[i].known.at[level];
            check_bounds(bounds.lower, bounds.upper, bounds.move);
        }
    jobs_read(&(Database){0}, &root, check_job, NULL);
    free(text);
    return 0;
}
