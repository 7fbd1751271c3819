/* The library as a guest in someone else's program. */
#include <omp.h>
#include <outflank.h>
#include <sched.h>
#include <signal.h>
#include <string.h>

#include "support/boards.h"
#include "support/solvers.h"
#include "support/testing.h"

/* FFO 20 is tiny, and FFO 22 is large enough for the solver's threads. */
static const char small_text[] =
    "XXXOXXXXOXXXXXXXOOXXXXXXOOOXXXXXOOOXXOO-OOOOO---OOOOOOO-OOOOOOO- X";
static const char large_text[] =
    "--OOOO--X-OOOOO-XXOOXOXXXOXOXXXXXXXOXXXX-XXOXOXX--OXXX-X----X--- O";
enum { SMALL_SCORE = 6, LARGE_SCORE = 2 };

/* Asserts nothing, since cmocka serves one thread only. */
static int score_on_new_solver(int threads) {
    outflank_config config = {.size = sizeof config,
                              .threads = threads,
                              .bind = OUTFLANK_BIND_THREADS,
                              .hash_bytes = 1 << 22};
    outflank_position position = position_from_text(large_text);
    outflank_result result = {.size = sizeof result, .lower = OUTFLANK_NO_SCORE};
    outflank_solver *solver = NULL;
    if (outflank_solver_create(&config, &solver) == OUTFLANK_OK)
        outflank_solve(solver, &position, NULL, &result);
    outflank_solver_destroy(solver);
    return result.lower;
}

TEST(solvers_work_at_once_inside_the_hosts_openmp_region) {
    int scores[3];
    omp_set_num_threads(3);
#pragma omp parallel for default(none) shared(scores)
    for (int i = 0; i < 3; i++)
        scores[i] = score_on_new_solver(i + 1);
    for (int i = 0; i < 3; i++)
        assert_int_equal(scores[i], LARGE_SCORE);
    assert_int_equal(omp_get_max_threads(), 3);
}

typedef struct HostState {
    void (*handlers[32])(int);
    bool blocked[32];
    unsigned char cpus[128];
} HostState;

static void read_host_state(HostState *host) {
    memset(host, 0, sizeof *host);
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    for (int number = 1; number < 32; number++) {
        struct sigaction action;
        assert_int_equal(sigaction(number, NULL, &action), 0);
        host->handlers[number] = action.sa_handler;
        host->blocked[number] = sigismember(&mask, number);
    }
#ifdef CPU_COUNT
    sched_getaffinity(0, sizeof host->cpus, (cpu_set_t *)host->cpus);
#endif
}

TEST(the_hosts_affinity_and_signals_are_left_alone) {
    HostState before;
    HostState after;
    read_host_state(&before);
    for (int threads = 1; threads <= 2; threads++) {
        assert_int_equal(score_on_new_solver(threads), LARGE_SCORE);
        read_host_state(&after);
        assert_memory_equal(&before, &after, sizeof before);
    }
}

TEST(structs_of_older_and_newer_releases_work) {
    outflank_position position = position_from_text(small_text);
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    /* A result as first released, and what lies behind it in the caller's memory. */
    enum { FIRST_SIZE = offsetof(outflank_result, moves) + 64 * sizeof(outflank_move_score) };
    union {
        outflank_result result;
        char bytes[sizeof(outflank_result) + 1];
    } older = {.result.size = FIRST_SIZE};
    older.bytes[FIRST_SIZE] = 99;
    struct {
        outflank_request known;
        int64_t added;
    } newer = {.known.size = sizeof newer};
    assert_int_equal(outflank_solve(solver, &position, &newer.known, &older.result), OUTFLANK_OK);
    assert_int_equal(older.result.lower, SMALL_SCORE);
    assert_int_equal(older.bytes[FIRST_SIZE], 99);
    newer.added = 1;
    assert_int_equal(outflank_solve(solver, &position, &newer.known, &older.result),
                     OUTFLANK_ERROR_ARGUMENT);
    outflank_solver_destroy(solver);
}

TEST(bad_arguments_leave_the_solver_usable) {
    outflank_position position = position_from_text(small_text);
    outflank_position overlapping = {3, 1, OUTFLANK_BLACK};
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, 1 << 20);
    outflank_result result = {.size = sizeof result};
    assert_int_equal(outflank_solver_create(NULL, NULL), OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(outflank_solve(NULL, &position, NULL, &result), OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(outflank_solve(solver, NULL, NULL, &result), OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(outflank_solve(solver, &position, NULL, NULL), OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(outflank_solve(solver, &overlapping, NULL, &result), OUTFLANK_ERROR_POSITION);
    assert_int_equal(outflank_solve(solver, &position, NULL, &result), OUTFLANK_OK);
    assert_exact(board_of(&position), &result, SMALL_SCORE);
    outflank_solver_destroy(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_affinity_and_signals_are_left_alone),
        cmocka_unit_test(solvers_work_at_once_inside_the_hosts_openmp_region),
        cmocka_unit_test(structs_of_older_and_newer_releases_work),
        cmocka_unit_test(bad_arguments_leave_the_solver_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
