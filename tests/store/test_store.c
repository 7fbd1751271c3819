/* The proof store against plain minimax. */
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "board/moves.h"
#include "board/symmetry.h"
#include "support/boards.h"
#include "support/solvers.h"
#include "tasks/store/store.h"

static outflank_solver *solver;
static char path[64];

static outflank_store *open_store(void) {
    outflank_store *store;
    assert_int_equal(outflank_store_open(path, NULL, &store), OUTFLANK_OK);
    return store;
}

static int set_up(void **state) {
    (void)state;
    snprintf(path, sizeof path, "store-%d.db", (int)getpid());
    solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    outflank_solver_destroy(solver);
    return remove(path);
}

static outflank_bounds lookup(outflank_store *store, Board board, int side) {
    outflank_bounds bounds = {.size = sizeof bounds};
    outflank_position position = position_of(board, side);
    assert_int_equal(outflank_store_lookup(store, &position, &bounds), OUTFLANK_OK);
    return bounds;
}

static outflank_result solve(outflank_store *store, Board board) {
    outflank_result result = {.size = sizeof result};
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    assert_int_equal(outflank_store_solve(store, solver, &position, NULL, &result), OUTFLANK_OK);
    return result;
}

TEST(a_bound_and_its_move_serve_every_symmetry_and_colour) {
    outflank_store *store = open_store();
    Random random = {1};
    for (int i = 0; i < 40; i++) {
        Board board = scattered_board(&random, 7);
        int score = solve(store, board).lower;
        assert_int_equal(score, minimax(board));
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            Board image = board_symmetry(board, symmetry);
            outflank_bounds bounds = lookup(store, image, symmetry % 2);
            assert_true(bounds.lower == score && bounds.upper == score);
            if (bounds.move != NO_MOVE)
                assert_int_equal(-minimax(reference_play(image, bounds.move)), score);
        }
    }
    outflank_store_close(store);
}

static outflank_status claim(outflank_store *store, Board board, int lower, int upper) {
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    Knowledge known = knowledge_of(bounds_of(lower, upper, NO_MOVE));
    return store->calls->write_position(store, &position, &known);
}

TEST(a_contradiction_takes_back_this_run_alone) {
    Random random = {2};
    Board earlier = played_board(&random, 30);
    Board later = played_board(&random, 30);
    outflank_store *store = open_store();
    assert_int_equal(claim(store, earlier, 2, 10), OUTFLANK_OK);
    outflank_store_close(store);
    store = open_store();
    assert_int_equal(claim(store, later, 4, 4), OUTFLANK_OK);
    assert_int_equal(claim(store, earlier, 2, 6), OUTFLANK_OK);
    assert_int_equal(outflank_store_flush(store), OUTFLANK_OK);
    assert_int_equal(claim(store, board_symmetry(earlier, 5), -64, 0),
                     OUTFLANK_ERROR_CONTRADICTION);
    assert_non_null(strstr(outflank_store_error(store), "at least +2 and at most +0"));
    outflank_store_close(store);
    store = open_store();
    assert_int_equal(lookup(store, earlier, 0).lower, 2);
    assert_int_equal(lookup(store, earlier, 0).upper, 10);
    assert_int_equal(lookup(store, later, 0).lower, -MAX_SCORE);
    outflank_store_close(store);
}

/* As another solver would say it, with no checksum. */
static void import_score(outflank_store *store, Board board, int score) {
    char squares[OUTFLANK_POSITION_TEXT_SIZE];
    char line[200];
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    outflank_position_text(&position, squares);
    snprintf(line, sizeof line, "{\"board\":\"%.64s\",\"side\":\"X\",\"lower\":%d,\"upper\":%d}",
             squares, score, score);
    outflank_import import = {.size = sizeof import, .text = line, .text_name = "theirs"};
    assert_int_equal(outflank_store_import(store, &import), OUTFLANK_OK);
}

TEST(a_best_move_that_an_import_hides_leaves_the_score_assumed) {
    Board board = played_board(&(Random){6}, 8);
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    outflank_store *store = open_store();
    for (Bits moves = board_moves(board); moves;) {
        Board child = board_play(board, take_bit(&moves));
        if (-minimax(child) == minimax(board))
            import_score(store, child, 62);
        else
            solve(store, child);
    }
    outflank_request each = {.size = sizeof each, .flags = OUTFLANK_NO_PV | OUTFLANK_ALL_MOVES};
    outflank_plan *plan;
    outflank_plan_options options = {.size = sizeof options, .store = store};
    outflank_result result = {.size = sizeof result};
    assert_int_equal(outflank_plan_create(solver, &position, &each, &options, &plan), OUTFLANK_OK);
    assert_int_equal(outflank_plan_update(plan, 1), OUTFLANK_END);
    assert_int_equal(outflank_plan_finish(plan, &result), OUTFLANK_OK);
    outflank_plan_destroy(plan);
    assert_int_equal(result.outcome, OUTFLANK_OUTCOME_ASSUMED);
    assert_true(result.upper < minimax(board) && lookup(store, board, 0).assumed);

    outflank_drop drop = {.size = sizeof drop, .name = "theirs"};
    assert_int_equal(outflank_store_drop(store, &drop), OUTFLANK_OK);
    outflank_bounds left = lookup(store, board, 0);
    assert_true(left.lower == result.lower && left.upper == MAX_SCORE && !left.imported);
    result = solve(store, board);
    assert_exact(board, &result, minimax(board));
    outflank_store_close(store);
}

TEST(a_row_that_another_program_deletes_is_missed) {
    outflank_store *store = open_store();
    solve(store, played_board(&(Random){7}, 6));
    assert_true(database_run(&((Store *)store)->database,
                             "DROP TRIGGER records_DELETE; DELETE FROM records"));
    outflank_store_close(store);
    assert_int_equal(outflank_store_open(path, NULL, &store), OUTFLANK_ERROR_SYNTAX);
    outflank_store_close(store);
    assert_int_equal(remove(path), 0);
}

TEST(a_row_that_was_changed_is_never_used) {
    Board board = played_board(&(Random){3}, 6);
    outflank_store *store = open_store();
    solve(store, board);
    assert_true(database_run(&((Store *)store)->database, "UPDATE records SET nodes = nodes + 1"));
    outflank_result result = {.size = sizeof result};
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    assert_int_equal(outflank_store_solve(store, solver, &position, NULL, &result),
                     OUTFLANK_ERROR_SYNTAX);
    assert_int_equal(result.outcome, OUTFLANK_OUTCOME_STOPPED);
    outflank_store_close(store);
}

TEST(records_that_differ_in_their_question_are_kept_apart) {
    Board board = played_board(&(Random){4}, 8);
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    outflank_store *store = open_store();
    outflank_result result = {.size = sizeof result};
    outflank_request bare = {.size = sizeof bare, .flags = OUTFLANK_NO_PV};
    assert_int_equal(outflank_store_solve(store, solver, &position, &bare, &result), OUTFLANK_OK);
    result = solve(store, board);
    assert_exact(board, &result, minimax(board));
    outflank_store_close(store);
}

TEST(a_stored_upper_bound_still_comes_with_a_move_to_play) {
    Board board = played_board(&(Random){5}, 8);
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    outflank_request above = {.size = sizeof above,
                              .flags = OUTFLANK_WINDOW,
                              .window_lower = minimax(board) + 1,
                              .window_upper = minimax(board) + 3};
    outflank_store *store = open_store();
    outflank_result result = {.size = sizeof result};
    for (int run = 0; run < 2; run++)
        assert_int_equal(outflank_store_solve(store, solver, &position, &above, &result),
                         OUTFLANK_OK);
    assert_int_equal(result.move, NO_MOVE);
    assert_int_equal(outflank_play(&position, result.estimate_move), OUTFLANK_OK);
    outflank_store_close(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bound_and_its_move_serve_every_symmetry_and_colour),
        cmocka_unit_test(a_contradiction_takes_back_this_run_alone),
        cmocka_unit_test(a_best_move_that_an_import_hides_leaves_the_score_assumed),
        cmocka_unit_test(a_row_that_another_program_deletes_is_missed),
        cmocka_unit_test(a_row_that_was_changed_is_never_used),
        cmocka_unit_test(records_that_differ_in_their_question_are_kept_apart),
        cmocka_unit_test(a_stored_upper_bound_still_comes_with_a_move_to_play)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
