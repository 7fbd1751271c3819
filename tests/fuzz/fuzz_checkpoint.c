/* The rows of a checkpoint, as they would come from a file whose digests hold. A line is a row: a
 * digit for its table, then its cells, each after a tab. This file stands in for database.c. */
#include "streams.h"

#include <stdlib.h>
#include <string.h>

#include "checkpoint/checkpoint.h"
#include "support/boards.h"
#include "support/records.h"
#include "support/solvers.h"

struct Database {
    const char *rows;
    bool damaged;
};

void database_begin(Database *database) {
    (void)database;
}

bool database_end(Database *database) {
    return !database->damaged;
}

void database_write(Database *database, TableName table, const Cell row[MAX_COLUMNS]) {
    (void)database, (void)table, (void)row;
}

void database_read(Database *database, TableName table, const Cell key[MAX_COLUMNS],
                   bool (*visit)(const Cell *row, void *user), void *user) {
    (void)key;
    for (const char *at = database->rows; at && !database->damaged; at = strchr(at, '\n')) {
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
        database->damaged = !visit(row, user);
        for (Cell *cell = row; cell < row + MAX_COLUMNS; cell++)
            free((void *)cell->text);
    }
}

static void check_result(const outflank_result *result) {
    assert_true(-64 <= result->lower && result->lower <= result->upper && result->upper <= 64);
    assert_in_range(result->move, 0, NO_MOVE);
    assert_in_range(result->pv_length, 0, OUTFLANK_MAX_PLIES);
    assert_in_range(result->move_count, 0, 64);
}

static void check_job(Question question, Finding finding, void *user) {
    (void)user;
    assert_false(question.board.own & question.board.other);
    assert_in_range(finding.move, 0, NO_MOVE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static outflank_solver *solver;
    if (size == 0)
        return 0;
    if (!solver)
        solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 16);
    /* The two positions of the fixture. */
    outflank_position root = position_from_text(
        data[0] & 1 ? "XOOOOOOOXXOOXXO-XXXOOOX-XOXOOOXXXOOOOOXXXOOOOOXXX--OOOOXX--OOO-O X"
                    : FFO_40 " X");
    char *rows = must_have(strndup((const char *)data + 1, size - 1));
    Database database = {rows, false};
    outflank_request request = {sizeof request, .flags = data[0] & 2 ? OUTFLANK_ALL_MOVES : 0};
    outflank_result result = {.size = sizeof result};
    Account account = account_open(&database, board_of(&root), &request, &result);
    if (!account.finished) {
        Plan *plan = account_resume(&account, solver);
        plan_result(plan, &result);
        plan_destroy(plan);
    }
    check_result(&result);
    checkpoint_read_jobs(&database, board_of(&root), check_job, NULL);
    free(rows);
    return 0;
}
