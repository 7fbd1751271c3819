/* The solver against plain minimax on the reference rules. */
#include "support/testing.h"

#include "board/reference.h"
#include "board/symmetry.h"
#include "support/boards.h"
#include "support/solvers.h"

enum { CASES = 2200, MOST_EMPTIES = 10, TINY_TABLE = OUTFLANK_MIN_HASH_BYTES };

typedef struct Case {
    Board board;
    int score;
} Case;

static Case cases[CASES];

static int make_cases(void **state) {
    (void)state;
    Random random = {7};
    for (int i = 0; i < CASES; i++) {
        int empties = i % (MOST_EMPTIES + 1);
        Board board = i % 2 ? scattered_board(&random, empties) : played_board(&random, empties);
        cases[i] = (Case){board, minimax(board)};
    }
    return 0;
}

static outflank_request windowed(int lower, int upper, uint32_t flags) {
    return (outflank_request){
        .flags = OUTFLANK_WINDOW | flags, .window_lower = lower, .window_upper = upper};
}

static void assert_decides(int lower, int upper, int score, outflank_request request) {
    assert_true(lower <= score && score <= upper);
    if (score <= request.window_lower)
        assert_true(upper <= request.window_lower);
    else if (score >= request.window_upper)
        assert_true(lower >= request.window_upper);
    else
        assert_int_equal(lower, upper);
}

static void check_window(outflank_solver *solver, const Case *known, outflank_request request) {
    outflank_result result = prove_board(solver, known->board, request);
    assert_decides(result.lower, result.upper, known->score, request);
    if (result.lower == result.upper)
        assert_exact(known->board, &result, known->score);
    else
        assert_int_equal(result.outcome, OUTFLANK_OUTCOME_BOUND);
}

static void check_all_cases(outflank_solver *solver) {
    Random random = {8};
    for (const Case *known = cases; known < cases + CASES; known++) {
        outflank_result result = prove_board(solver, known->board, (outflank_request){0});
        assert_exact(known->board, &result, known->score);
        int lower = known->score - 8 + random_below(&random, 12);
        check_window(solver, known, windowed(lower, lower + 1 + random_below(&random, 8), 0));
    }
    outflank_solver_destroy(solver);
}

TEST(every_isa_equals_minimax) {
    FOR_EACH_ISA (isa) {
        check_all_cases(make_solver(isa, 1, 1 << 20));
    }
}

TEST(every_layer_equals_minimax_with_a_tiny_table_and_any_threads) {
    static const int thread_counts[] = {1, 2, 16};
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, thread_counts[i], TINY_TABLE);
        use_every_layer(solver);
        check_all_cases(solver);
    }
}

TEST(every_window_is_decided) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, TINY_TABLE);
    use_every_layer(solver);
    for (const Case *known = cases; known < cases + 8; known++)
        for (int lower = -66; lower <= 66; lower++)
            for (int upper = lower + 1; upper <= 67; upper++)
                check_window(solver, known, windowed(lower, upper, 0));
    for (const Case *known = cases; known < cases + 200; known++)
        for (int lower = -65; lower <= 64; lower++)
            check_window(solver, known, windowed(lower, lower + 1 + (lower & 2), 0));
    outflank_solver_destroy(solver);
}

TEST(moves_achieve_their_bounds_and_lines_are_optimal_throughout) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, TINY_TABLE);
    use_every_layer(solver);
    for (const Case *known = cases; known < cases + 300; known++) {
        outflank_result result = prove_board(solver, known->board, windowed(-1, 1, 0));
        if (result.move != NO_MOVE)
            assert_true(-minimax(reference_play(known->board, result.move)) >= result.lower);
        result = prove_board(solver, known->board, (outflank_request){0});
        Board board = known->board;
        for (int i = 0; i < result.pv_length; i++) {
            board = reference_play(board, result.pv[i]);
            assert_int_equal(minimax(board), i % 2 ? known->score : -known->score);
        }
    }
    outflank_solver_destroy(solver);
}

TEST(all_moves_are_scored_best_first) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, TINY_TABLE);
    use_every_layer(solver);
    for (int i = 0; i < 300; i++) {
        Board board = cases[i].board;
        outflank_request request = windowed(i % 3 ? -65 : -5, i % 3 ? 65 : 8, OUTFLANK_ALL_MOVES);
        outflank_result result = prove_board(solver, board, request);
        assert_decides(result.lower, result.upper, cases[i].score, request);
        if (result.lower == result.upper)
            assert_exact(board, &result, cases[i].score);
        Bits moves = reference_moves(board);
        assert_int_equal(result.move_count,
                         moves ? count_bits(moves) : reference_moves(board_after_pass(board)) != 0);
        for (int k = 0; k < result.move_count; k++) {
            const outflank_move_score *scored = &result.moves[k];
            assert_decides(scored->lower, scored->upper,
                           -minimax(reference_play(board, scored->move)), request);
            assert_true(k == 0 ? scored->lower == result.lower : scored->lower <= scored[-1].lower);
        }
    }
    outflank_solver_destroy(solver);
}

TEST(symmetries_have_one_score) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, 1 << 22);
    Random random = {9};
    for (int i = 0; i < 12; i++) {
        Board board = played_board(&random, 13 + i % 4);
        int score = prove_board(solver, board, (outflank_request){0}).lower;
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            Board image = board_symmetry(board, symmetry);
            outflank_result result = prove_board(solver, image, (outflank_request){0});
            assert_exact(image, &result, score);
        }
    }
    outflank_solver_destroy(solver);
}

TEST(a_kept_table_serves_the_same_position_and_its_parent) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 22);
    outflank_request keep = {.flags = OUTFLANK_KEEP_TABLE};
    Random random = {10};
    uint64_t fresh_nodes = 0;
    uint64_t repeat_nodes = 0;
    for (int i = 0; i < 20; i++) {
        Board parent = played_board(&random, 15);
        outflank_result fresh = prove_board(solver, parent, (outflank_request){0});
        outflank_result repeat = prove_board(solver, parent, keep);
        assert_exact(parent, &repeat, fresh.lower);
        fresh_nodes += fresh.nodes;
        repeat_nodes += repeat.nodes;

        Board child = reference_play(parent, fresh.move);
        outflank_result result = prove_board(solver, child, (outflank_request){0});
        assert_exact(child, &result, -fresh.lower);
        result = prove_board(solver, parent, keep);
        assert_exact(parent, &result, fresh.lower);
        assert_int_equal(prove_board(solver, parent, (outflank_request){0}).nodes, fresh.nodes);
    }
    assert_true(repeat_nodes * 4 < fresh_nodes);
    outflank_solver_destroy(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_isa_equals_minimax),
        cmocka_unit_test(every_layer_equals_minimax_with_a_tiny_table_and_any_threads),
        cmocka_unit_test(every_window_is_decided),
        cmocka_unit_test(moves_achieve_their_bounds_and_lines_are_optimal_throughout),
        cmocka_unit_test(all_moves_are_scored_best_first),
        cmocka_unit_test(symmetries_have_one_score),
        cmocka_unit_test(a_kept_table_serves_the_same_position_and_its_parent),
    };
    return cmocka_run_group_tests(tests, make_cases, NULL);
}
