/* The planner against plain minimax, with jobs that end in any order, overrun, and guess wrong. */
#include "support/testing.h"

#include "board/moves.h"
#include "plan/pace.h"
#include "plan/plan.h"
#include "support/boards.h"
#include "support/solvers.h"

enum { CASES = 160, MOST_WORKERS = 6 };

static outflank_solver *solver;

static int open_solver(void **state) {
    (void)state;
    solver = make_solver(OUTFLANK_ISA_BEST, 1, 1 << 20);
    return 0;
}

static int close_solver(void **state) {
    (void)state;
    outflank_solver_destroy(solver);
    return 0;
}

static Finding true_finding(Job job) {
    Finding finding;
    outflank_request limits = {.size = sizeof limits, .flags = OUTFLANK_KEEP_TABLE};
    assert_int_equal(survey_ask(solver, job_question(job), 0, &limits, &finding), OUTFLANK_OK);
    assert_false(finding.stopped);
    return finding;
}

static Finding wild_guess(Random *random, Job job) {
    Bits moves = board_moves(job.vertex->board);
    return (Finding){.score = 2 * random_below(random, 65) - MAX_SCORE,
                     .move = moves ? random_square(random, moves) : PASS};
}

static void end_a_job(Plan *plan, Random *random) {
    Job job = plan->running[random_below(random, plan->running_count)];
    bool overruns = board_empties(job.vertex->board) > 4 && random_below(random, 3) == 0;
    Finding finding = {.stopped = true, .nodes = SMALLEST_JOB_NODES};
    if (!overruns && plan_needs(plan, job))
        finding = job.level == SURVEY_PROOF ? true_finding(job) : wild_guess(random, job);
    plan_report(plan, job, &finding, overruns);
}

/* The bounds must hold at every step. */
static outflank_result run_roughly(Board board, int score, outflank_request request,
                                   Random *random) {
    Plan *plan = plan_create(solver, board, &request);
    plan->grain = random_below(random, 2) ? 0 : 1e9;
    plan->max_doubt = random_below(random, 3);
    int workers = 1 + random_below(random, MOST_WORKERS);
    outflank_result result;
    while (plan_review(plan) > 0 || plan->running_count > 0) {
        for (Pick pick; plan->running_count < workers &&
                        (pick = plan_choose(plan, plan->running_count)).index >= 0;)
            assert_true(plan_needs(plan, plan_assign(plan, pick.index, plan->running_count)) ||
                        pick.doubt > 0);
        end_a_job(plan, random);
        plan_result(plan, &result);
        assert_true(result.lower <= score && score <= result.upper);
        assert_true(result.lower <= result.estimate && result.estimate <= result.upper);
        assert_true(plan_nodes_left(plan) >= 0);
    }
    plan_result(plan, &result);
    assert_true(plan_nodes_left(plan) == 0);
    plan_destroy(plan);
    return result;
}

static Board some_board(Random *random, int i) {
    return i % 2 ? scattered_board(random, i / 2 % 10) : played_board(random, i / 2 % 10);
}

TEST(the_score_and_the_line_are_exact) {
    Random random = {1};
    for (int i = 0; i < CASES; i++) {
        Board board = some_board(&random, i);
        int score = minimax(board);
        outflank_result result = run_roughly(board, score, (outflank_request){0}, &random);
        assert_exact(board, &result, score);
    }
}

static void assert_decides(int lower, int upper, int score, outflank_request request) {
    assert_true(lower <= score && score <= upper);
    assert_true(lower == upper || lower >= request.window_upper || upper <= request.window_lower);
}

TEST(windows_are_decided_for_the_position_and_for_every_move) {
    Random random = {2};
    for (int i = 0; i < CASES; i++) {
        Board board = some_board(&random, i);
        int score = minimax(board);
        int lower = score - 8 + random_below(&random, 12);
        outflank_request request = {.flags = OUTFLANK_WINDOW | (i % 3 ? OUTFLANK_ALL_MOVES : 0),
                                    .window_lower = lower,
                                    .window_upper = lower + 1 + random_below(&random, 12)};
        outflank_result result = run_roughly(board, score, request, &random);
        assert_int_not_equal(result.outcome, OUTFLANK_OUTCOME_STOPPED);
        assert_decides(result.lower, result.upper, score, request);
        if (result.move != NO_MOVE)
            assert_true(-minimax(reference_play(board, result.move)) >= result.lower);
        bool listed = request.flags & OUTFLANK_ALL_MOVES && !board_game_over(board);
        assert_int_equal(result.move_count,
                         listed ? max_int(count_bits(board_moves(board)), 1) : 0);
        for (const outflank_move_score *m = result.moves; m < result.moves + result.move_count; m++)
            assert_decides(m->lower, m->upper, -minimax(reference_play(board, m->move)), request);
    }
}

TEST(a_posed_question_is_proven) {
    Random random = {3};
    for (int i = 0; i < 20; i++) {
        Board board = played_board(&random, 9);
        if (!board_moves(board))
            continue;
        Plan *plan = plan_create(solver, board, &(outflank_request){0});
        Shift shift = {.job_seconds = 1e-9};
        assert_int_equal(plan_work(plan, solver, &shift), OUTFLANK_OK);
        Vertex *child = graph_child(&plan->graph, plan->root, last_bit(board_moves(board)));
        int score = minimax(child->board);
        plan_pose(plan, child, score - 1);
        plan_pose(plan, child, score + 1);
        assert_int_equal(plan_work(plan, solver, &shift), OUTFLANK_OK);
        assert_int_equal(vertex_proven(child).lower, score);
        assert_int_equal(vertex_proven(child).upper, score);
        plan_destroy(plan);
    }
}

TEST(a_job_that_overruns_before_it_gets_going_is_given_longer_and_not_split) {
    outflank_position start = outflank_start_position();
    Plan *plan = plan_create(solver, board_of(&start), &(outflank_request){0});
    assert_int_equal(plan_review(plan), 1);
    plan_report(plan, plan_assign(plan, 0, 0), &(Finding){.stopped = true, .nodes = 1}, true);
    assert_int_equal(plan_review(plan), 1);
    assert_ptr_equal(plan->openings[0].job.vertex, plan->root);
    assert_true(plan->stretch > 1);
    Finding long_enough = {.stopped = true, .nodes = SMALLEST_JOB_NODES};
    plan_report(plan, plan_assign(plan, 0, 0), &long_enough, true);
    assert_true(plan_review(plan) > 0);
    assert_ptr_not_equal(plan->openings[0].job.vertex, plan->root);
    plan_destroy(plan);
}

TEST(transpositions_share_a_vertex_and_what_is_proven_of_it) {
    outflank_position start = outflank_start_position();
    enum { D3 = 19, C3 = 18, C4 = 26 };
    Graph graph = {0};
    Vertex *root = graph_vertex(&graph, board_of(&start));
    Vertex *one_way = graph_child(&graph, graph_child(&graph, root, D3), C3);
    Vertex *other_way = graph_child(&graph, graph_child(&graph, root, C4), C3);
    assert_ptr_not_equal(one_way, other_way);
    assert_ptr_equal(graph_child(&graph, one_way, C4), graph_child(&graph, other_way, D3));
    graph_learn(&graph, graph_child(&graph, one_way, C4), SURVEY_PROOF, bounds_found(-5, -6, 0));
    assert_int_equal(vertex_proven(other_way).lower, 6);
    assert_int_equal(vertex_proven(other_way).move, D3);
    graph_free(&graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_score_and_the_line_are_exact),
        cmocka_unit_test(windows_are_decided_for_the_position_and_for_every_move),
        cmocka_unit_test(a_posed_question_is_proven),
        cmocka_unit_test(a_job_that_overruns_before_it_gets_going_is_given_longer_and_not_split),
        cmocka_unit_test(transpositions_share_a_vertex_and_what_is_proven_of_it)};
    return cmocka_run_group_tests(tests, open_solver, close_solver);
}
