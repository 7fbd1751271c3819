/* Each allocation of each call fails in turn. The call must say so or be right, leak nothing, and
 * leave the solver fit for the same call. */
#include "support/testing.h"

#include <outflank.h>
#include <string.h>

#include "inject.h"
#include "order/weights.h"
#include "support/boards.h"
#include "support/solvers.h"

enum { BOARDS = 4 };

static Board boards[BOARDS];
static int scores[BOARDS];

/* It checks its own answer, if it gets one. */
typedef outflank_status Call(outflank_solver *solver);

/* Returns whether the fault struck, and counts the calls that it made fail. */
static bool try_with_fault(Call *call, const outflank_config *config, int *failures) {
    outflank_solver *solver = NULL;
    outflank_status status = outflank_solver_create(config, &solver);
    assert_int_equal(status == OUTFLANK_OK, solver != NULL);
    if (solver) {
        use_every_layer(solver);
        status = call(solver);
    }
    bool struck = fault_disarm();
    if (status != OUTFLANK_OK) {
        assert_true(struck);
        assert_true(status == OUTFLANK_ERROR_MEMORY || status == OUTFLANK_ERROR_THREADS);
        ++*failures;
    }
    if (solver)
        assert_int_equal(call(solver), OUTFLANK_OK);
    outflank_solver_destroy(solver);
    assert_int_equal(mapped_bytes(), 0);
    return struck;
}

static void fail_each_allocation(Call *call, outflank_config config) {
    config.size = sizeof config;
    config.hash_bytes = 1 << 20;
    for (Fault fault = FAULT_MEMORY; fault <= FAULT_FAMINE; fault++) {
        int failures = 0;
        long nth = 0;
        do
            fault_arm(fault, ++nth);
        while (try_with_fault(call, &config, &failures));
        assert_true(failures > 1);
    }
}

static void on_one_thread_and_three(Call *call) {
    fail_each_allocation(call, (outflank_config){.threads = 1});
    fail_each_allocation(call, (outflank_config){.threads = 3});
}

static outflank_status solve(outflank_solver *solver) {
    outflank_position position = position_of(boards[0], OUTFLANK_BLACK);
    outflank_request request = {.size = sizeof request, .flags = OUTFLANK_ALL_MOVES};
    outflank_result result = {.size = sizeof result, .lower = 99};
    outflank_status status = outflank_solve(solver, &position, &request, &result);
    if (status == OUTFLANK_OK)
        assert_exact(boards[0], &result, scores[0]);
    else
        assert_int_equal(result.lower, 99);
    return status;
}

static outflank_status solve_batch(outflank_solver *solver) {
    uint64_t own[BOARDS];
    uint64_t other[BOARDS];
    int8_t lower[BOARDS];
    int8_t upper[BOARDS];
    for (int i = 0; i < BOARDS; i++) {
        own[i] = boards[i].own;
        other[i] = boards[i].other;
        lower[i] = upper[i] = 99;
    }
    outflank_batch batch = {sizeof batch, BOARDS, own, other, .lower = lower, .upper = upper};
    outflank_status status = outflank_solve_batch(solver, &batch, NULL, NULL);
    for (int i = 0; i < BOARDS; i++) {
        assert_true(lower[i] <= scores[i] && scores[i] <= upper[i]);
        assert_true(status != OUTFLANK_OK || lower[i] == upper[i]);
    }
    return status;
}

/* The published counts from the start. */
static outflank_status count(outflank_solver *solver) {
    outflank_position start = outflank_start_position();
    outflank_perft_request request = {.size = sizeof request, .depth = 8};
    outflank_perft_result result = {.size = sizeof result};
    outflank_status status = outflank_perft(solver, &start, &request, &result);
    assert_int_equal(result.count.low, status == OUTFLANK_OK ? 390216 : 0);
    if (status != OUTFLANK_OK)
        return status;
    request.depth = 5;
    status = outflank_perft_distinct(solver, &start, &request, &result);
    assert_int_equal(result.count.low, status == OUTFLANK_OK ? 1288 : 390216);
    return status;
}

static outflank_status read_games(outflank_solver *solver) {
    (void)solver;
    outflank_reader *reader = NULL;
    outflank_record record = {.size = sizeof record};
    outflank_status status =
        outflank_reader_open_path(SOURCE_DIR "/tests/cli/fixtures/games.sgf", NULL, &reader);
    int games = 0;
    while (reader && (status = outflank_reader_next(reader, &record)) == OUTFLANK_OK)
        games++;
    if (reader)
        assert_int_equal(outflank_reader_next(reader, &record), OUTFLANK_END);
    outflank_reader_close(reader);
    if (status != OUTFLANK_END)
        return status;
    assert_int_equal(games, 3);
    status = outflank_parse("(;GM[2];B[f5])", NULL, &record);
    assert_true(status == OUTFLANK_OK ? record.ply_count == 1 : !!strstr(record.error, "memory"));
    return status;
}

static outflank_status analyze(outflank_solver *solver) {
    outflank_record game = {.size = sizeof game, .start = position_of(boards[0], OUTFLANK_BLACK)};
    outflank_analysis analysis = {.size = sizeof analysis};
    outflank_status status = outflank_analyze(solver, &game, 20, NULL, &analysis);
    assert_int_equal(analysis.solved_from, status != OUTFLANK_OK);
    assert_true(status != OUTFLANK_OK || analysis.steps[0].best_score == scores[0]);
    return status;
}

static outflank_status verify(const outflank_certificate *certificate) {
    size_t length = 0;
    const char *text = outflank_certificate_text(certificate, &length);
    outflank_verifier *verifier = NULL;
    outflank_status status = outflank_verifier_create(NULL, &verifier);
    if (status == OUTFLANK_OK) {
        outflank_verifier_read(verifier, text, length);
        status = outflank_verifier_finish(verifier, NULL);
    }
    outflank_verifier_destroy(verifier);
    return status;
}

static outflank_status certify_and_verify(outflank_solver *solver) {
    outflank_position position = position_of(boards[0], OUTFLANK_BLACK);
    outflank_result result = {
        .size = sizeof result, .lower = scores[0], .upper = scores[0], .move = OUTFLANK_NO_MOVE};
    outflank_certify_request request = {
        .size = sizeof request, .flags = OUTFLANK_CERTIFY_LEAF_EMPTIES, .leaf_empties = 5};
    outflank_certificate *certificate = NULL;
    outflank_status status = outflank_certificate_create(&certificate);
    if (status == OUTFLANK_OK)
        status = outflank_certify(solver, &position, &result, &request, certificate);
    if (status == OUTFLANK_OK)
        status = verify(certificate);
    else if (certificate)
        assert_string_equal(outflank_certificate_text(certificate, NULL),
                            "outflank certificate 2\nend 0\n");
    outflank_certificate_destroy(certificate);
    return status;
}

TEST(an_analysis) {
    on_one_thread_and_three(analyze);
}

TEST(a_certificate) {
    fail_each_allocation(certify_and_verify, (outflank_config){.threads = 1});
}

TEST(a_solve) {
    on_one_thread_and_three(solve);
}

TEST(a_solve_with_the_callers_weights) {
    fail_each_allocation(solve, (outflank_config){.threads = 1,
                                                  .weights = &builtin_weights,
                                                  .weights_size = sizeof builtin_weights});
}

TEST(a_batch) {
    on_one_thread_and_three(solve_batch);
}

TEST(a_count) {
    on_one_thread_and_three(count);
}

TEST(a_reader) {
    fail_each_allocation(read_games, (outflank_config){.threads = 1});
}

int main(void) {
    Random random = {1};
    for (int i = 0; i < BOARDS; i++) {
        boards[i] = played_board(&random, 10 - i);
        scores[i] = minimax(boards[i]);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solve),       cmocka_unit_test(a_solve_with_the_callers_weights),
        cmocka_unit_test(a_batch),       cmocka_unit_test(a_count),
        cmocka_unit_test(a_reader),      cmocka_unit_test(an_analysis),
        cmocka_unit_test(a_certificate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
