/* outflank_estimate, judged by plain minimax over the evaluator and by exact scores. */
#include "support/testing.h"

#include <math.h>
#include <outflank.h>

#include "board/moves.h"
#include "board/symmetry.h"
#include "solver/solver.h"
#include "support/boards.h"
#include "support/judge.h"
#include "support/solvers.h"
#include "tasks/estimate/calibration.h"

static outflank_estimation estimate(outflank_solver *solver, Board board,
                                    outflank_estimate_request request) {
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    outflank_estimation found = {.size = sizeof found};
    request.size = sizeof request;
    assert_int_equal(outflank_estimate(solver, &position, &request, &found), OUTFLANK_OK);
    outflank_move_estimate best = found.best;
    assert_true(-64 <= best.lower && best.lower <= best.value);
    assert_true(best.value <= best.upper && best.upper <= 64);
    if (reference_game_over(board))
        assert_int_equal(best.move, NO_MOVE);
    else
        assert_int_equal(outflank_play(&position, best.move), OUTFLANK_OK);
    return found;
}

static outflank_estimate_request to_depth(int depth, uint32_t flags) {
    return (outflank_estimate_request){.flags = OUTFLANK_TO_DEPTH | flags, .depth = depth};
}

static double plain_value(const outflank_solver *solver, Board board, int depth) {
    board = board_symmetry(board, canonical_symmetry(board));
    Bits moves = board_moves(board);
    if (reference_game_over(board) || board_empties(board) < FIRST_HEAD)
        return minimax(board);
    if (!moves)
        return -plain_value(solver, board_after_pass(board), depth);
    if (depth == 0)
        return (double)solver->entry_points->search
                   ->evaluate_proofs(&builtin_weights, LARGE, board, moves,
                                     board_moves(board_after_pass(board)), NO_ALPHA)
                   .value /
               DISC;
    double best = -INFINITY;
    while (moves)
        best = fmax(best, -plain_value(solver, reference_play(board, take_bit(&moves)), depth - 1));
    return best;
}

TEST(a_shallow_search_is_minimax_to_exactly_that_depth) {
    Random random = {1};
    FOR_EACH_ISA (isa) {
        outflank_solver *solver = make_solver(isa, 1, 1 << 20);
        for (int empties = 5; empties <= 60; empties++) {
            Board board = played_board(&random, empties);
            int depth = empties % 5;
            double value = plain_value(solver, board, depth);
            outflank_move_estimate best = estimate(solver, board, to_depth(depth, 0)).best;
            assert_true(best.value == value);
            if (depth == 0 || best.move >= PASS)
                continue;
            assert_true(-plain_value(solver, reference_play(board, best.move), depth - 1) == value);
            outflank_estimation all = estimate(solver, board, to_depth(depth, OUTFLANK_ALL_MOVES));
            assert_true(all.best.value == value && all.best.depth == depth);
            assert_int_equal(all.move_count, count_bits(board_moves(board)));
            for (int i = 1; i < all.move_count; i++)
                assert_true(all.moves[i].value <= all.moves[i - 1].value);
        }
        outflank_solver_destroy(solver);
    }
}

TEST(threads_and_pruned_entries_do_not_change_a_full_width_value) {
    Random random = {2};
    outflank_solver *one = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 10);
    outflank_solver *several = make_solver(OUTFLANK_ISA_BEST, 3, 1 << 22);
    for (int empties = 16; empties <= 56; empties += 8) {
        Board board = played_board(&random, empties);
        estimate(several, board, to_depth(7, 0));
        outflank_estimate_request request = to_depth(7, OUTFLANK_FULL_WIDTH | OUTFLANK_KEEP_TABLE);
        assert_true(estimate(several, board, request).best.value ==
                    estimate(one, board, request).best.value);
    }
    outflank_solver_destroy(one);
    outflank_solver_destroy(several);
}

TEST(what_an_estimate_leaves_in_the_table_changes_no_score) {
    Random random = {3};
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, 1 << 20);
    use_every_layer(solver);
    for (int game = 0; game < 30; game++) {
        Board board = played_board(&random, 12);
        estimate(solver, board, to_depth(game % 9, OUTFLANK_ALL_MOVES));
        outflank_result result =
            solve_board(solver, board, (outflank_request){.flags = OUTFLANK_KEEP_TABLE});
        assert_exact(board, &result, judge_score(board));
        outflank_move_estimate best =
            estimate(solver, board, (outflank_estimate_request){.time_limit = INFINITY}).best;
        assert_true(best.confidence == 100 && best.value == result.lower);
    }
    outflank_solver_destroy(solver);
}

TEST(a_confidence_is_given_as_asked) {
    for (int empties = 14; empties <= 60; empties++)
        for (int asked = OUTFLANK_LEAST_CONFIDENCE; asked <= OUTFLANK_MOST_CONFIDENCE; asked++)
            assert_true(confidence_of(selectivity_for(asked, empties), empties) >= asked);
    Random random = {4};
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    int right = 0;
    for (int game = 0; game < 40; game++) {
        Board board = played_board(&random, 16);
        outflank_move_estimate best =
            estimate(solver, board, (outflank_estimate_request){.confidence = 95}).best;
        assert_true(best.confidence >= 95 && best.depth == board_empties(board));
        right += best.value == judge_score(board);
    }
    assert_true(right >= 30);
    outflank_solver_destroy(solver);
}

TEST(a_cancel_still_leaves_an_estimate_for_each_move) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_position start = outflank_start_position();
    outflank_cancel(solver);
    outflank_estimation found = estimate(solver, board_of(&start),
                                         (outflank_estimate_request){.flags = OUTFLANK_ALL_MOVES});
    assert_int_equal(found.move_count, 4);
    for (int i = 0; i < found.move_count; i++)
        assert_true(-found.moves[i].value ==
                    plain_value(solver, board_play(board_of(&start), found.moves[i].move), 0));
    outflank_solver_destroy(solver);
}

TEST(a_cancel_leaves_the_last_empties_to_the_evaluator) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_cancel(solver);
    Random random = {9};
    double error = 0;
    double error_of_a_draw = 0;
    for (int i = 0; i < 40; i++) {
        Board board = played_board(&random, FIRST_HEAD - 1);
        error += fabs(estimate(solver, board, to_depth(0, 0)).best.value - minimax(board));
        error_of_a_draw += fabs((double)minimax(board));
    }
    assert_true(error < error_of_a_draw / 2);
    outflank_solver_destroy(solver);
}

TEST(bad_requests_are_refused) {
    const outflank_estimate_request bad[] = {{.flags = OUTFLANK_WINDOW},
                                             {.depth = 2},
                                             {.flags = OUTFLANK_TO_DEPTH, .depth = -1},
                                             {.flags = OUTFLANK_TO_DEPTH, .confidence = 90},
                                             {.confidence = 49},
                                             {.confidence = 100},
                                             {.time_limit = -1},
                                             {.time_limit = NAN}};
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_position start = outflank_start_position();
    outflank_estimation found = {.size = sizeof found};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        outflank_estimate_request request = bad[i];
        request.size = sizeof request;
        assert_int_equal(outflank_estimate(solver, &start, &request, &found),
                         OUTFLANK_ERROR_ARGUMENT);
    }
    found.size = sizeof(void *);
    assert_int_equal(outflank_estimate(solver, &start, NULL, &found), OUTFLANK_ERROR_ARGUMENT);
    outflank_solver_destroy(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shallow_search_is_minimax_to_exactly_that_depth),
        cmocka_unit_test(threads_and_pruned_entries_do_not_change_a_full_width_value),
        cmocka_unit_test(what_an_estimate_leaves_in_the_table_changes_no_score),
        cmocka_unit_test(a_confidence_is_given_as_asked),
        cmocka_unit_test(a_cancel_still_leaves_an_estimate_for_each_move),
        cmocka_unit_test(a_cancel_leaves_the_last_empties_to_the_evaluator),
        cmocka_unit_test(bad_requests_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
