/* Writing and verifying through the public functions. */
#include <outflank.h>
#include <stdio.h>
#include <string.h>

#include "support/boards.h"
#include "support/solvers.h"
#include "support/testing.h"

static const outflank_certify_request small_leaves = {
    .size = sizeof small_leaves, .flags = OUTFLANK_CERTIFY_LEAF_EMPTIES, .leaf_empties = 4};

static outflank_certificate *make_certificate(void) {
    outflank_certificate *certificate = NULL;
    assert_int_equal(outflank_certificate_create(&certificate), OUTFLANK_OK);
    return certificate;
}

/* `claims` has room for all the records. */
static outflank_status verify(const outflank_certificate *certificate, outflank_claim *claims) {
    size_t length = 0;
    const char *text = outflank_certificate_text(certificate, &length);
    assert_int_equal(length, strlen(text));
    outflank_verifier *verifier = NULL;
    assert_int_equal(outflank_verifier_create(NULL, &verifier), OUTFLANK_OK);
    outflank_verifier_read(verifier, text, length);
    assert_int_equal(outflank_verifier_claim(verifier, 0, claims), OUTFLANK_END);
    outflank_verdict verdict = {.size = sizeof verdict};
    outflank_status status = outflank_verifier_finish(verifier, &verdict);
    assert_int_equal(outflank_verifier_finish(verifier, NULL), status);
    uint64_t count = 0;
    while (outflank_verifier_claim(verifier, count, &claims[count]) == OUTFLANK_OK)
        count++;
    assert_int_equal(count, verdict.records);
    assert_int_equal(count > 0, status == OUTFLANK_OK);
    assert_int_equal(verdict.cause[0] == '\0', status == OUTFLANK_OK);
    outflank_verifier_destroy(verifier);
    return status;
}

TEST(what_is_written_is_verified_and_true) {
    enum { RECORDS = 20 };
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_certificate *halves[] = {make_certificate(), make_certificate()};
    Random random = {1};
    Board boards[RECORDS];
    for (int i = 0; i < RECORDS; i++) {
        boards[i] = played_board(&random, i / 2);
        outflank_position position = position_of(boards[i], i % 2);
        outflank_result result = solve_board(solver, boards[i], (outflank_request){0});
        assert_int_equal(
            outflank_certify(solver, &position, &result, &small_leaves, halves[2 * i / RECORDS]),
            OUTFLANK_OK);
    }
    assert_int_equal(outflank_certificate_append(halves[0], halves[1]), OUTFLANK_OK);
    outflank_claim claims[RECORDS];
    assert_int_equal(verify(halves[0], claims), OUTFLANK_OK);
    for (int i = 0; i < RECORDS; i++) {
        assert_true(board_equal(board_of(&claims[i].position), boards[i]));
        assert_int_equal(claims[i].position.side, i % 2);
        assert_int_equal(claims[i].index, i % (RECORDS / 2) + 1);
        assert_int_equal(claims[i].lower, minimax(boards[i]));
        assert_int_equal(claims[i].upper, claims[i].lower);
    }
    outflank_certificate_destroy(halves[0]);
    outflank_certificate_destroy(halves[1]);
    outflank_solver_destroy(solver);
}

TEST(a_false_result_is_never_verified) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    Random random = {2};
    int contradicted = 0;
    for (int i = 0; i < 30; i++) {
        Board board = played_board(&random, 5 + i % 5);
        outflank_position position = position_of(board, OUTFLANK_BLACK);
        outflank_result result = solve_board(solver, board, (outflank_request){0});
        result.lower = result.upper += result.upper > 0 ? -2 : 2;
        outflank_certificate *certificate = make_certificate();
        outflank_status status =
            outflank_certify(solver, &position, &result, &small_leaves, certificate);
        assert_true(status == OUTFLANK_OK || status == OUTFLANK_ERROR_CONTRADICTION);
        contradicted += status != OUTFLANK_OK;
        outflank_claim claim;
        assert_int_equal(verify(certificate, &claim),
                         status == OUTFLANK_OK ? OUTFLANK_ERROR_UNSOUND : OUTFLANK_ERROR_SYNTAX);
        outflank_certificate_destroy(certificate);
    }
    assert_in_range(contradicted, 1, 29);
    outflank_solver_destroy(solver);
}

static outflank_status advise_d4(const outflank_position *position, int bound, int *move,
                                 void *user) {
    (void)position, (void)bound, (void)user;
    *move = 27;
    return OUTFLANK_OK;
}

TEST(a_failure_leaves_the_certificate_as_it_was) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    Board board = played_board(&(Random){3}, 10);
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    outflank_result result = solve_board(solver, board, (outflank_request){0});
    outflank_certificate *certificate = make_certificate();
    assert_int_equal(outflank_certify(solver, &position, &result, NULL, certificate), OUTFLANK_OK);
    char before[1024];
    assert_in_range(strlen(outflank_certificate_text(certificate, NULL)), 1, sizeof before - 1);
    snprintf(before, sizeof before, "%s", outflank_certificate_text(certificate, NULL));

    outflank_certify_request misled = small_leaves;
    misled.advise = advise_d4;
    assert_int_equal(outflank_certify(solver, &position, &result, &misled, certificate),
                     OUTFLANK_ERROR_MOVE);
    outflank_cancel(solver);
    assert_int_equal(outflank_certify(solver, &position, &result, NULL, certificate),
                     OUTFLANK_STOPPED);
    result.lower = result.upper + 2;
    assert_int_equal(outflank_certify(solver, &position, &result, NULL, certificate),
                     OUTFLANK_ERROR_ARGUMENT);
    assert_string_equal(outflank_certificate_text(certificate, NULL), before);
    outflank_certificate_destroy(certificate);
    outflank_solver_destroy(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_verified_and_true),
        cmocka_unit_test(a_false_result_is_never_verified),
        cmocka_unit_test(a_failure_leaves_the_certificate_as_it_was)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
