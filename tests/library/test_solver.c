/* A solver's life: threads, stops, forks and misuse. */
#include "support/testing.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/boards.h"
#include "support/solvers.h"

static Board seeded_board(uint64_t seed, int empties) {
    Random random = {seed};
    return played_board(&random, empties);
}

static int one_thread_score(Board board) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 24);
    int score = solve_board(solver, board, (outflank_request){0}).lower;
    outflank_solver_destroy(solver);
    return score;
}

TEST(any_number_of_threads_gives_one_score) {
    static const int thread_counts[] = {2, 3, 16, 256};
    Board board = seeded_board(1, 18);
    int score = one_thread_score(board);
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, thread_counts[i], 1 << 16);
        outflank_result result = solve_board(solver, board, (outflank_request){0});
        assert_exact(board, &result, score);
        outflank_solver_destroy(solver);
    }
}

TEST(the_signature_is_the_same_on_every_isa) {
    uint64_t expected = 0;
    assert_int_equal(outflank_signature(OUTFLANK_ISA_PORTABLE, &expected), OUTFLANK_OK);
    assert_true(expected > 100000);
    FOR_EACH_ISA (isa) {
        uint64_t nodes = expected;
        if (isa != OUTFLANK_ISA_PORTABLE)
            assert_int_equal(outflank_signature(isa, &nodes), OUTFLANK_OK);
        assert_int_equal(nodes, expected);
    }
}

/* The table is kept, so anything stored from an aborted subtree would reach the last answer. */
TEST(stops_at_random_moments_leave_true_bounds_and_a_sound_table) {
    Random random = {13};
    int stops = 0;
    for (int threads = 1; threads <= 4; threads += 3) {
        outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, threads, 1 << 22);
        use_every_layer(solver);
        for (int game = 0; game < 12; game++) {
            Board board = played_board(&random, 15);
            int score = one_thread_score(board);
            outflank_request request = {.flags = OUTFLANK_KEEP_TABLE, .time_limit = 1e-6};
            outflank_result result;
            while ((result = solve_board(solver, board, request)).outcome ==
                   OUTFLANK_OUTCOME_STOPPED) {
                assert_true(result.lower <= score && score <= result.upper);
                assert_true(result.lower <= result.estimate && result.estimate <= result.upper);
                request.time_limit *= 1 + random_below(&random, 100) / 50.0;
                stops++;
            }
            assert_exact(board, &result, score);
        }
        outflank_solver_destroy(solver);
    }
    assert_true(stops > 24);
}

TEST(a_window_that_no_score_fits_needs_no_search) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_request request = {.flags = OUTFLANK_WINDOW, .window_lower = 64, .window_upper = 65};
    outflank_result result = solve_board(solver, seeded_board(1, 60), request);
    assert_int_equal(result.outcome, OUTFLANK_OUTCOME_BOUND);
    assert_int_equal(result.nodes, 1);
    outflank_solver_destroy(solver);
}

/* With this many moves, ranking the root alone would take millions of nodes. */
TEST(ranking_does_not_delay_a_stop) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_position position =
        position_from_text("---------OXOXOO--XO-OXO--OXO-OX--XO-OXO--OXOXOX--OOXOXO--------- X");
    outflank_result result =
        solve_board(solver, board_of(&position), (outflank_request){.time_limit = 0.05});
    assert_int_equal(result.outcome, OUTFLANK_OUTCOME_STOPPED);
    assert_true(result.nodes < 5000000);
    outflank_solver_destroy(solver);
}

typedef struct Observer {
    outflank_solver *solver;
    pthread_t thread;
    bool same_thread;
    outflank_status second_call;
    uint64_t nodes;
} Observer;

static void observe_and_cancel(const outflank_progress *progress, void *user) {
    Observer *observer = user;
    outflank_position position = outflank_start_position();
    outflank_result result = {.size = sizeof result};
    observer->same_thread = pthread_equal(observer->thread, pthread_self());
    observer->second_call = outflank_solve(observer->solver, &position, NULL, &result);
    observer->nodes = progress->nodes;
    if (progress->nodes > 0)
        outflank_cancel(observer->solver);
}

TEST(progress_comes_on_the_calling_thread_and_can_cancel) {
    for (int threads = 1; threads <= 2; threads++) {
        Observer observer = {.solver = make_solver(OUTFLANK_ISA_BEST, threads, 1 << 22),
                             .thread = pthread_self()};
        outflank_request request = {.progress = observe_and_cancel, .user = &observer};
        outflank_result result = solve_board(observer.solver, seeded_board(2, 50), request);
        assert_int_equal(result.outcome, OUTFLANK_OUTCOME_STOPPED);
        assert_true(observer.same_thread && observer.nodes > 0 && observer.nodes <= result.nodes);
        assert_int_equal(observer.second_call, OUTFLANK_ERROR_BUSY);
        assert_true(result.estimate_move < PASS);

        Board small = seeded_board(3, 9);
        assert_int_equal(solve_board(observer.solver, small, request).outcome,
                         OUTFLANK_OUTCOME_STOPPED);
        outflank_resume(observer.solver);
        result = solve_board(observer.solver, small, (outflank_request){0});
        assert_exact(small, &result, minimax(small));
        outflank_solver_destroy(observer.solver);
    }
}

TEST(a_forked_child_makes_its_own_team) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, 1 << 22);
    Board board = seeded_board(4, 17);
    int score = solve_board(solver, board, (outflank_request){0}).lower;
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        outflank_position position = position_of(board, OUTFLANK_WHITE);
        outflank_result result = {.size = sizeof result};
        _exit(outflank_solve(solver, &position, NULL, &result) != OUTFLANK_OK ||
              result.lower != score);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    outflank_solver_destroy(solver);
}

TEST(bad_arguments_are_refused) {
    const outflank_config bad[] = {
        {.size = 0},
        {.size = sizeof *bad, .threads = -1},
        {.size = sizeof *bad, .threads = OUTFLANK_MAX_THREADS + 1},
        {.size = sizeof *bad, .isa = 99},
        {.size = sizeof *bad, .bind = 99},
        {.size = sizeof *bad, .hash_bytes = 1},
        {.size = sizeof *bad, .hash_bytes = OUTFLANK_MAX_HASH_BYTES + 1}};
    outflank_solver *solver = NULL;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(outflank_solver_create(&bad[i], &solver), OUTFLANK_ERROR_ARGUMENT);

    solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_position position = position_of(seeded_board(5, 8), OUTFLANK_BLACK);
    outflank_result result = {.size = sizeof result};
    const outflank_request requests[] = {{.size = sizeof *requests, .flags = OUTFLANK_WINDOW},
                                         {.size = sizeof *requests, .flags = 1U << 31},
                                         {.size = sizeof *requests, .time_limit = -1}};
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        assert_int_equal(outflank_solve(solver, &position, &requests[i], &result),
                         OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(outflank_solve(solver, &position, NULL, &result), OUTFLANK_OK);
    outflank_solver_destroy(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_one_score),
        cmocka_unit_test(the_signature_is_the_same_on_every_isa),
        cmocka_unit_test(stops_at_random_moments_leave_true_bounds_and_a_sound_table),
        cmocka_unit_test(a_window_that_no_score_fits_needs_no_search),
        cmocka_unit_test(ranking_does_not_delay_a_stop),
        cmocka_unit_test(progress_comes_on_the_calling_thread_and_can_cancel),
        cmocka_unit_test(a_forked_child_makes_its_own_team),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
