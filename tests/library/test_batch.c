/* outflank_solve_batch, judged by plain minimax. */
#include <outflank.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/boards.h"
#include "support/solvers.h"
#include "support/testing.h"

enum { COUNT = 120 };

typedef struct Arrays {
    Board boards[COUNT];
    uint64_t black[COUNT], white[COUNT], nodes[COUNT];
    uint8_t side[COUNT], outcome[COUNT], move[COUNT], pv[COUNT][OUTFLANK_MAX_PLIES];
    int8_t window_lower[COUNT], window_upper[COUNT], lower[COUNT], upper[COUNT];
    int8_t move_lower[COUNT][64], move_upper[COUNT][64];
} Arrays;

static void put_board(Arrays *arrays, int index, Board board) {
    outflank_position position = position_of(board, index % 2);
    arrays->boards[index] = board;
    arrays->black[index] = position.black;
    arrays->white[index] = position.white;
    arrays->side[index] = (uint8_t)position.side;
}

static outflank_batch fill_batch(Arrays *arrays, int most_empties) {
    Random random = {7};
    *arrays = (Arrays){0};
    for (int i = 0; i < COUNT; i++)
        put_board(arrays, i, played_board(&random, i % (most_empties + 1)));
    return (outflank_batch){.size = sizeof(outflank_batch),
                            .count = COUNT,
                            .black = arrays->black,
                            .white = arrays->white,
                            .side = arrays->side,
                            .outcome = arrays->outcome,
                            .lower = arrays->lower,
                            .upper = arrays->upper,
                            .move = arrays->move,
                            .nodes = arrays->nodes};
}

static void assert_row_exact(const Arrays *arrays, int row) {
    outflank_result result = {.outcome = arrays->outcome[row],
                              .lower = arrays->lower[row],
                              .upper = arrays->upper[row],
                              .move = arrays->move[row],
                              .estimate = arrays->lower[row],
                              .estimate_move = arrays->move[row]};
    for (; arrays->pv[row][result.pv_length] != OUTFLANK_NO_MOVE; result.pv_length++)
        result.pv[result.pv_length] = arrays->pv[row][result.pv_length];
    assert_exact(arrays->boards[row], &result, minimax(arrays->boards[row]));
}

static void assert_move_scores(const Arrays *arrays, int row) {
    outflank_position position = position_of(arrays->boards[row], OUTFLANK_BLACK);
    for (int square = 0; square < 64; square++) {
        bool legal = outflank_legal_moves(&position) >> square & 1;
        int score =
            legal ? -minimax(reference_play(arrays->boards[row], square)) : OUTFLANK_NO_SCORE;
        assert_int_equal(arrays->move_lower[row][square], score);
        assert_int_equal(arrays->move_upper[row][square], score);
    }
}

static void assert_usable(outflank_solver *solver) {
    Arrays arrays;
    outflank_batch batch = fill_batch(&arrays, 4);
    batch.pv = arrays.pv[0];
    assert_int_equal(outflank_solve_batch(solver, &batch, NULL, NULL), OUTFLANK_OK);
    for (int i = 0; i < COUNT; i++)
        assert_row_exact(&arrays, i);
}

TEST(scores_lines_and_moves_match_minimax) {
    for (int threads = 1; threads <= 4; threads += 3) {
        Arrays arrays;
        outflank_batch batch = fill_batch(&arrays, 7);
        batch.pv = arrays.pv[0];
        batch.move_lower = arrays.move_lower[0];
        batch.move_upper = arrays.move_upper[0];
        outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, threads, 1 << 20);
        assert_int_equal(outflank_solve_batch(solver, &batch, NULL, NULL), OUTFLANK_OK);
        for (int i = 0; i < COUNT; i++) {
            assert_row_exact(&arrays, i);
            assert_move_scores(&arrays, i);
        }
        outflank_solver_destroy(solver);
    }
}

TEST(each_position_may_have_its_own_window) {
    Arrays arrays;
    outflank_batch batch = fill_batch(&arrays, 7);
    batch.window_lower = arrays.window_lower;
    batch.window_upper = arrays.window_upper;
    for (int i = 0; i < COUNT; i++) {
        arrays.window_lower[i] = (int8_t)(i - 70);
        arrays.window_upper[i] = (int8_t)(i - 50);
    }
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, 1 << 20);
    assert_int_equal(outflank_solve_batch(solver, &batch, NULL, NULL), OUTFLANK_OK);
    int bounds = 0;
    for (int i = 0; i < COUNT; i++) {
        int score = minimax(arrays.boards[i]);
        assert_true(arrays.lower[i] <= score && score <= arrays.upper[i]);
        assert_true(arrays.lower[i] == arrays.upper[i] ||
                    arrays.upper[i] <= arrays.window_lower[i] ||
                    arrays.lower[i] >= arrays.window_upper[i]);
        bounds += arrays.outcome[i] == OUTFLANK_OUTCOME_BOUND;
    }
    assert_true(bounds > 0);
    outflank_solver_destroy(solver);
}

TEST(bad_input_is_refused_before_any_work) {
    Arrays arrays;
    outflank_batch batch = fill_batch(&arrays, 4);
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, 1 << 20);
    outflank_batch broken[] = {batch, batch, batch, batch, batch};
    broken[0].size = 0;
    broken[1].black = NULL;
    broken[2].white = NULL;
    broken[3].window_lower = arrays.window_lower;
    broken[4].window_lower = broken[4].window_upper = arrays.window_lower;
    for (size_t i = 0; i < COUNT_OF(broken); i++)
        assert_int_equal(outflank_solve_batch(solver, &broken[i], NULL, NULL),
                         OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(outflank_solve_batch(NULL, &batch, NULL, NULL), OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(outflank_solve_batch(solver, NULL, NULL, NULL), OUTFLANK_ERROR_ARGUMENT);

    size_t refused = 0;
    arrays.side[90] = 2;
    assert_int_equal(outflank_solve_batch(solver, &batch, NULL, &refused), OUTFLANK_ERROR_POSITION);
    assert_int_equal(refused, 90);
    arrays.white[17] |= arrays.black[17];
    assert_int_equal(outflank_solve_batch(solver, &batch, NULL, &refused), OUTFLANK_ERROR_POSITION);
    assert_int_equal(refused, 17);
    assert_int_equal(arrays.nodes[0], 0);
    assert_usable(solver);
    outflank_solver_destroy(solver);
}

static void cancel_solver(size_t done, void *solver) {
    if (done >= 3)
        outflank_cancel(solver);
}

TEST(a_cancel_keeps_what_is_done_and_marks_the_rest) {
    for (int threads = 1; threads <= 2; threads++) {
        Arrays arrays;
        outflank_batch batch = fill_batch(&arrays, 4);
        outflank_position start = outflank_start_position();
        for (int i = 3; i < COUNT; i++)
            put_board(&arrays, i, board_of(&start));
        batch.progress = cancel_solver;
        batch.user = make_solver(OUTFLANK_ISA_BEST, threads, 1 << 20);
        assert_int_equal(outflank_solve_batch(batch.user, &batch, NULL, NULL), OUTFLANK_STOPPED);
        for (int i = 0; i < COUNT; i++) {
            int score = i < 3 ? minimax(arrays.boards[i]) : 0;
            assert_int_equal(arrays.outcome[i],
                             i < 3 ? OUTFLANK_OUTCOME_EXACT : OUTFLANK_OUTCOME_STOPPED);
            assert_true(arrays.lower[i] <= score && score <= arrays.upper[i]);
        }
        outflank_resume(batch.user);
        assert_usable(batch.user);
        outflank_solver_destroy(batch.user);
    }
}

/* 0 where the system does not say. */
static rlim_t address_space_in_use(void) {
    char pages[32] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file && !fgets(pages, sizeof pages, file))
        pages[0] = '\0';
    if (file)
        fclose(file);
    return strtoull(pages, NULL, 10) * sysconf(_SC_PAGESIZE);
}

TEST(a_failed_allocation_leaves_the_solver_usable) {
    if (address_space_in_use() == 0)
        skip();
    Arrays arrays;
    outflank_batch batch = fill_batch(&arrays, 4);
    outflank_position start = outflank_start_position();
    put_board(&arrays, 0, board_of(&start));
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 28);
    outflank_request request = {.size = sizeof request, .time_limit = 0.1};
    outflank_result result = {.size = sizeof result};

    struct rlimit before;
    getrlimit(RLIMIT_AS, &before);
    setrlimit(RLIMIT_AS, &(struct rlimit){address_space_in_use() + (32 << 20), before.rlim_max});
    outflank_status of_one = outflank_solve(solver, &start, &request, &result);
    outflank_status of_many = outflank_solve_batch(solver, &batch, &request, NULL);
    setrlimit(RLIMIT_AS, &before);

    assert_int_equal(of_one, OUTFLANK_ERROR_MEMORY);
    assert_int_equal(of_many, OUTFLANK_ERROR_MEMORY);
    assert_int_equal(arrays.outcome[COUNT - 1], OUTFLANK_OUTCOME_STOPPED);
    assert_usable(solver);
    outflank_solver_destroy(solver);
}

TEST(a_repeatable_share_does_not_depend_on_the_threads) {
    static const struct {
        int threads, ceiling, granted, share; /* sizes in MiB */
    } cases[] = {{1, 256, 1, 64}, {3, 256, 3, 64}, {9, 300, 4, 64}, {1, 5, 1, 5}, {8, 5, 1, 5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outflank_config config = {.size = sizeof config,
                                  .threads = cases[i].threads,
                                  .hash_bytes = (uint64_t)cases[i].ceiling << 20};
        assert_int_equal(outflank_make_repeatable(&config), OUTFLANK_OK);
        assert_int_equal(config.threads, cases[i].granted);
        assert_int_equal(config.hash_bytes / config.threads, cases[i].share << 20);
    }
    assert_int_equal(outflank_make_repeatable(NULL), OUTFLANK_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_lines_and_moves_match_minimax),
        cmocka_unit_test(each_position_may_have_its_own_window),
        cmocka_unit_test(bad_input_is_refused_before_any_work),
        cmocka_unit_test(a_cancel_keeps_what_is_done_and_marks_the_rest),
        cmocka_unit_test(a_failed_allocation_leaves_the_solver_usable),
        cmocka_unit_test(a_repeatable_share_does_not_depend_on_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
