/* outflank_analyze, judged by minimax on the reference rules. */
#include <outflank.h>

#include "board/reference.h"
#include "support/boards.h"
#include "support/solvers.h"
#include "support/testing.h"

enum { EMPTIES = 8 };

static outflank_record random_game(Random *random, int first_empties, int last_empties) {
    Board board = played_board(random, first_empties);
    outflank_record game = {.size = sizeof game, .start = position_of(board, OUTFLANK_WHITE)};
    while (board_empties(board) > last_empties && !reference_game_over(board)) {
        Bits moves = reference_moves(board);
        int move = moves ? random_square(random, moves) : PASS;
        game.plies[game.ply_count++] = (uint8_t)move;
        board = reference_play(board, move);
    }
    return game;
}

static int move_score(const outflank_step *step, int move) {
    Board board = board_of(&step->position);
    return move == NO_MOVE ? minimax(board) : -minimax(reference_play(board, move));
}

static int sign(int score) {
    return (score > 0) - (score < 0);
}

static void check_step(const outflank_step *step, bool all_moves) {
    Board board = board_of(&step->position);
    assert_int_equal(step->best_score, minimax(board));
    assert_int_equal(step->best_score, move_score(step, step->best_move));
    assert_int_equal(step->score, move_score(step, step->move));
    assert_int_equal(step->loss, step->best_score - step->score);
    assert_int_equal(step->changes_result, sign(step->score) != sign(step->best_score));
    for (int square = 0; square < 64; square++)
        assert_int_equal(step->move_scores[square],
                         all_moves && (reference_moves(board) & bit(square))
                             ? move_score(step, square)
                             : OUTFLANK_NO_SCORE);
}

TEST(every_step_matches_minimax) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    use_every_layer(solver);
    Random random = {1};
    for (int i = 0; i < 40; i++) {
        outflank_record game = random_game(&random, 6 + i % 7, i % 3);
        outflank_analysis_request request = {.size = sizeof request,
                                             .flags = i % 2 ? OUTFLANK_ALL_MOVES : 0};
        outflank_analysis analysis = {.size = sizeof analysis};
        assert_int_equal(outflank_analyze(solver, &game, EMPTIES, &request, &analysis),
                         OUTFLANK_OK);
        assert_int_equal(analysis.solved_from, analysis.wanted_from);
        int lost[2] = {0};
        int decisive = -1;
        for (int ply = 0; ply <= game.ply_count; ply++) {
            const outflank_step *step = &analysis.steps[ply];
            assert_int_equal(ply >= analysis.solved_from,
                             outflank_empties(&step->position) <= EMPTIES);
            if (ply < analysis.solved_from)
                continue;
            check_step(step, request.flags);
            lost[step->position.side] += step->loss;
            decisive = step->changes_result ? ply : decisive;
        }
        assert_memory_equal(analysis.lost, lost, sizeof lost);
        assert_int_equal(analysis.decisive_ply, decisive);
    }
    outflank_solver_destroy(solver);
}

static void cancel(int empties, double seconds, void *solver) {
    assert_true(empties > 0 && seconds > 0);
    outflank_cancel(solver);
}

TEST(a_cancel_keeps_the_last_moves) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_record game = random_game(&(Random){2}, 60, 0);
    outflank_analysis_request request = {
        .size = sizeof request, .progress = cancel, .user = solver};
    outflank_analysis analysis = {.size = sizeof analysis};
    assert_int_equal(outflank_analyze(solver, &game, 60, &request, &analysis), OUTFLANK_STOPPED);
    assert_in_range(analysis.solved_from, 1, game.ply_count - 1);
    check_step(&analysis.steps[game.ply_count - 1], false);
    outflank_solver_destroy(solver);
}

TEST(a_bad_game_changes_nothing) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_record game = random_game(&(Random){3}, 12, 6);
    outflank_analysis analysis = {.size = sizeof analysis, .ply_count = -7};
    assert_int_equal(outflank_analyze(solver, &game, 5, NULL, &analysis), OUTFLANK_ERROR_ARGUMENT);
    game.plies[1] = game.plies[0];
    assert_int_equal(outflank_analyze(solver, &game, 8, NULL, &analysis), OUTFLANK_ERROR_MOVE);
    game.start.white = game.start.black;
    assert_int_equal(outflank_analyze(solver, &game, 8, NULL, &analysis), OUTFLANK_ERROR_POSITION);
    game.ply_count = OUTFLANK_MAX_PLIES + 1;
    assert_int_equal(outflank_analyze(solver, &game, 8, NULL, &analysis), OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(analysis.ply_count, -7);
    outflank_solver_destroy(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_step_matches_minimax),
                                       cmocka_unit_test(a_cancel_keeps_the_last_moves),
                                       cmocka_unit_test(a_bad_game_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
