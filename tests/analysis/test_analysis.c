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
    assert_int_equal(step->loss_lower, step->loss);
    assert_int_equal(step->loss_upper, step->loss);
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
        assert_memory_equal(analysis.lost_proven, lost, sizeof lost);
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

static void count_step(const outflank_step *step, int ply, void *count) {
    (void)step, (void)ply;
    ++*(int *)count;
}

TEST(known_steps_are_kept_and_only_estimates_are_searched_again) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_record game = random_game(&(Random){4}, 12, 0);
    int searched = 0;
    outflank_analysis_request request = {.size = sizeof request, .time_limit = 60};
    outflank_analysis first = {.size = sizeof first};
    assert_int_equal(outflank_analyze(solver, &game, 4, &request, &first), OUTFLANK_OK);
    request = (outflank_analysis_request){.size = sizeof request,
                                          .user = &searched,
                                          .step_done = count_step,
                                          .known_count = game.ply_count + 1,
                                          .known = first.steps};
    outflank_analysis second = {.size = sizeof second};
    assert_int_equal(outflank_analyze(solver, &game, EMPTIES, &request, &second), OUTFLANK_OK);
    assert_int_equal(second.analysed_from, 0);
    assert_int_equal(searched, first.solved_from - second.solved_from);
    assert_int_equal(outflank_empties(&second.steps[second.solved_from].position), EMPTIES);
    for (int ply = second.solved_from; ply <= game.ply_count; ply++)
        check_step(&second.steps[ply], false);
    game = random_game(&(Random){5}, 12, 0);
    assert_int_equal(outflank_analyze(solver, &game, EMPTIES, &request, &second),
                     OUTFLANK_ERROR_ARGUMENT);
    outflank_solver_destroy(solver);
}

/* A game of four moves whose estimates are given, as Black's lead before each move and at the end.
 * `mistake` is the one ply whose loss is beyond its interval, or -1. */
static outflank_analysis summary_of(const int *leads, int mistake) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    outflank_record game = {.size = sizeof game};
    assert_int_equal(outflank_parse("f5d6c3d3", NULL, &game), OUTFLANK_OK);
    outflank_analysis_request request = {.size = sizeof request, .time_limit = 1e-3};
    outflank_analysis given = {.size = sizeof given};
    assert_int_equal(outflank_analyze(solver, &game, 0, &request, &given), OUTFLANK_OK);
    for (int ply = 0; ply <= 4; ply++) {
        int for_mover = ply % 2 ? -1 : 1;
        given.steps[ply].best_score = (int8_t)(for_mover * leads[ply]);
        given.steps[ply].score = (int8_t)(for_mover * leads[ply + (ply < 4)]);
        given.steps[ply].loss_lower = ply == mistake ? 2 : 0;
    }
    request =
        (outflank_analysis_request){.size = sizeof request, .known_count = 5, .known = given.steps};
    outflank_analysis analysis = {.size = sizeof analysis};
    assert_int_equal(outflank_analyze(solver, &game, 0, &request, &analysis), OUTFLANK_OK);
    outflank_solver_destroy(solver);
    return analysis;
}

TEST(only_a_mistake_that_gave_the_winner_the_lead_is_decisive) {
    static const struct {
        int leads[5], mistake, decisive, close;
    } cases[] = {{{0, 0, 12, 12, 12}, 1, 1, -1},   /* White throws away a level game */
                 {{0, 0, 2, 2, 14}, 3, 3, -1},     /* or one that was still close */
                 {{0, 0, 4, 4, 8}, -1, -1, 3},     /* the lead grows by small steps */
                 {{0, 0, 8, 8, 30}, 3, -1, 1},     /* the mistake comes when all is lost */
                 {{0, -10, -6, -2, 2}, 0, -1, 3}}; /* the winner made it */
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        outflank_analysis analysis = summary_of(cases[i].leads, cases[i].mistake);
        assert_int_equal(analysis.decisive_ply, cases[i].decisive);
        assert_int_equal(analysis.close_ply, cases[i].close);
    }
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
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_matches_minimax),
        cmocka_unit_test(a_cancel_keeps_the_last_moves),
        cmocka_unit_test(known_steps_are_kept_and_only_estimates_are_searched_again),
        cmocka_unit_test(only_a_mistake_that_gave_the_winner_the_lead_is_decisive),
        cmocka_unit_test(a_bad_game_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
