/* The driver with no search: plain minimax answers its questions, in any order. */
#include "support/testing.h"

#include "board/moves.h"
#include "driver/driver.h"
#include "solver/solver.h"
#include "support/boards.h"
#include "support/solvers.h"
#include "support/verdict.h"

enum { CASES = 60 };

static outflank_solver *solver; /* for its evaluator */

static int open_solver(void **state) {
    (void)state;
    solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    use_every_layer(solver);
    solver->tuning.first_pass_from = solver->tuning.second_pass_from = 5;
    return 0;
}

static int close_solver(void **state) {
    (void)state;
    outflank_solver_destroy(solver);
    return 0;
}

/* The weakest bound that answers the question. */
static Answer true_answer(const Question *question) {
    Board board = question->board;
    if (minimax(board) < question->alpha)
        return (Answer){.score = question->alpha - 1, .move = NO_MOVE};
    int move = first_legal_move(board);
    for (Bits moves = board_moves(board); moves;) {
        int other = take_bit(&moves);
        move = -minimax(board_play(board, other)) > question->alpha ? other : move;
    }
    return (Answer){.score = question->alpha + 1, .move = move};
}

/* Proofs are true, estimates are wild, and a search on a budget may give up. */
static Answer rough_answer(const Question *question, Random *random) {
    if (question->budget != NO_BUDGET && random_below(random, 8) == 0)
        return (Answer){.outcome = GAVE_UP};
    if (question->kind == ASK_NULL_WINDOW && question->level == PROOF_LEVEL)
        return true_answer(question);
    int score = 2 * random_below(random, MAX_SCORE + 1) - MAX_SCORE;
    return (Answer){.score = question->kind == ASK_LOOK_AHEAD ? score * DISC : score,
                    .move = first_legal_move(question->board)};
}

TEST(answers_in_any_order_give_the_true_result) {
    static const uint32_t flags[] = {0, OUTFLANK_ALL_MOVES, OUTFLANK_BEST_MOVES};
    Random random = {1};
    for (int i = 0; i < CASES; i++) {
        Board board = played_board(&random, i % 7);
        outflank_request request = {.flags = flags[i % COUNT_OF(flags)]};
        Driver driver;
        driver_begin(&driver, solver_evaluator(solver), board, &request);
        if (i % 2) /* with the stages of a hopeless solve, and time for them all */
            driver.timetable = timetable_for(1e30, 1e6, 1);
        Question questions[MAX_MOVES];
        for (int count; (count = driver_questions(&driver, questions)) > 0;) {
            const Question *question = &questions[random_below(&random, count)];
            driver_take(&driver, question, rough_answer(question, &random));
        }
        outflank_result result = driver_result(&driver);
        assert_exact(board, &result, minimax(board));
        check_truth(board, &result);
    }
}

TEST(a_line_that_misses_the_score_is_a_contradiction) {
    Driver driver;
    driver_begin(&driver, solver_evaluator(solver), played_board(&(Random){2}, 6),
                 &(outflank_request){0});
    Question questions[MAX_MOVES];
    for (Random random = {3}; driver_questions(&driver, questions) > 0;) {
        Answer answer = rough_answer(questions, &random);
        answer.score -= driver_stage(&driver) == STAGE_LINE ? 2 : 0;
        driver_take(&driver, questions, answer);
    }
    assert_true(driver.contradicted);
    assert_int_equal(driver_result(&driver).outcome, OUTFLANK_OUTCOME_STOPPED);
}

static bool starts_with_midgame(double nodes, double time_limit, int threads) {
    return timetable_for(nodes, time_limit, threads).periods[0].stage == STAGE_MIDGAME;
}

TEST(the_midgame_search_comes_first_only_if_the_solve_may_be_stopped) {
    assert_true(starts_with_midgame(1e9, 1, 1));
    assert_false(starts_with_midgame(1e9, 1, 1000));
    assert_false(starts_with_midgame(1e9, 1000, 1));
    assert_false(starts_with_midgame(1e9, 0, 1));
    assert_true(starts_with_midgame(1e12, 0, 1));
}

TEST(a_period_whose_time_has_passed_is_left_for_the_next) {
    Driver driver;
    driver_begin(&driver, solver_evaluator(solver), played_board(&(Random){4}, 12),
                 &(outflank_request){.time_limit = 1000});
    driver.timetable = timetable_for(0, 1000, 1);
    Question questions[MAX_MOVES];
    driver_questions(&driver, questions);
    assert_int_equal(driver_stage(&driver), STAGE_ITERATIONS);
    assert_true(questions->deadline > driver.start && questions->deadline < driver.deadline);
    driver.start -= 900;
    driver_take(&driver, questions, (Answer){.outcome = GAVE_UP});
    driver_questions(&driver, questions);
    assert_int_equal(questions->pass, OUTFLANK_PASS_BOUNDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_in_any_order_give_the_true_result),
        cmocka_unit_test(a_line_that_misses_the_score_is_a_contradiction),
        cmocka_unit_test(the_midgame_search_comes_first_only_if_the_solve_may_be_stopped),
        cmocka_unit_test(a_period_whose_time_has_passed_is_left_for_the_next)};
    return cmocka_run_group_tests(tests, open_solver, close_solver);
}
