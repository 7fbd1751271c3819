/* outflank_predict and the time left. cli/test_predict.py compares predictions with real solves. */
#include "support/testing.h"

#include <outflank.h>

#include "support/solvers.h"

TEST(a_prediction_leaves_the_solver_usable_and_heeds_a_cancel) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, 1 << 22);
    outflank_position position = {0xfe50083200400000, 0x00aff7cdffbcfcf8, OUTFLANK_BLACK};
    outflank_prediction prediction = {.size = sizeof prediction};
    outflank_request empty_window = {.size = sizeof empty_window, .flags = OUTFLANK_WINDOW};
    assert_int_equal(outflank_predict(solver, &position, &empty_window, &prediction),
                     OUTFLANK_ERROR_ARGUMENT);
    outflank_cancel(solver);
    assert_int_equal(outflank_predict(solver, &position, NULL, &prediction), OUTFLANK_STOPPED);
    assert_true(prediction.nodes == 0);
    outflank_resume(solver);
    assert_int_equal(outflank_predict(solver, &position, NULL, &prediction), OUTFLANK_OK);
    assert_true(prediction.nodes >= 1 && prediction.seconds > 0 && prediction.cpus == 1);
    outflank_result result = solve_board(solver, board_of(&position), (outflank_request){0});
    assert_exact(board_of(&position), &result, 2);
    outflank_solver_destroy(solver);
}

typedef struct Observer {
    outflank_solver *solver;
    outflank_progress seen;
} Observer;

static void observe_and_cancel(const outflank_progress *progress, void *user) {
    Observer *observer = user;
    observer->seen = *progress;
    outflank_cancel(observer->solver);
}

static outflank_progress first_report(double time_limit) {
    Observer observer = {.solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 22)};
    outflank_position start = outflank_start_position();
    solve_board(observer.solver, board_of(&start),
                (outflank_request){
                    .time_limit = time_limit, .progress = observe_and_cancel, .user = &observer});
    outflank_solver_destroy(observer.solver);
    return observer.seen;
}

TEST(the_time_left_follows_the_prediction_up_to_the_limit) {
    assert_true(first_report(0).seconds_left > 86400);
    outflank_progress limited = first_report(1000);
    assert_in_range((limited.seconds + limited.seconds_left) * 100, 99999, 100001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prediction_leaves_the_solver_usable_and_heeds_a_cancel),
        cmocka_unit_test(the_time_left_follows_the_prediction_up_to_the_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
