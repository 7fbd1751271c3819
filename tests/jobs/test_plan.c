/* The planner against plain minimax, with jobs that end in any order, overrun, and guess wrong. */
#include "support/testing.h"

#include <string.h>

#include "board/moves.h"
#include "board/reference.h"
#include "support/boards.h"
#include "support/solvers.h"
#include "tasks/jobs/plan.h"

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

static Plan *make_plan(Board board, outflank_request request, int workers) {
    Plan *plan;
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    request.size = sizeof request;
    outflank_plan_options options = {.size = sizeof options, .workers = workers};
    assert_int_equal(outflank_plan_create(solver, &position, &request, &options, &plan),
                     OUTFLANK_OK);
    return plan;
}

static outflank_job_result result_of(outflank_job_outcome outcome, int score, int move) {
    return (outflank_job_result){sizeof(outflank_job_result), outcome, score, move,
                                 SMALLEST_JOB_NODES,          0};
}

static outflank_job_result true_result(outflank_job job) {
    outflank_job_result result = {.size = sizeof result};
    job.time_limit = 0;
    assert_int_equal(outflank_run_job(solver, &job, &result), OUTFLANK_OK);
    assert_int_equal(result.outcome, OUTFLANK_JOB_DONE);
    return result;
}

static outflank_job_result wild_guess(Random *random, Board board) {
    Bits moves = board_moves(board);
    return result_of(OUTFLANK_JOB_DONE, 2 * random_below(random, 65) - MAX_SCORE,
                     moves ? random_square(random, moves) : PASS);
}

static void end_a_job(Plan *plan, const outflank_job *jobs, Random *random) {
    int worker;
    do
        worker = random_below(random, plan->schedule.workers);
    while (!worker_is_busy(&plan->workers, worker));
    Board board = board_of(&jobs[worker].position);
    bool overruns = board_empties(board) > 4 && random_below(random, 3) == 0;
    outflank_job_result result =
        result_of(overruns ? OUTFLANK_JOB_OVERRAN : OUTFLANK_JOB_CANCELLED, 0, NO_MOVE);
    if (!overruns && outflank_plan_needs(plan, worker))
        result = jobs[worker].level == PROOF_LEVEL ? true_result(jobs[worker])
                                                   : wild_guess(random, board);
    assert_int_equal(outflank_plan_report(plan, worker, &result), OUTFLANK_OK);
}

static void assign_jobs(Plan *plan, outflank_job *jobs) {
    for (int worker = 0; worker < plan->schedule.workers; worker++) {
        outflank_offer offer = outflank_plan_offer(plan, worker);
        if (offer == OUTFLANK_OFFER_NONE)
            continue;
        jobs[worker].size = sizeof *jobs;
        assert_int_equal(outflank_plan_assign(plan, worker, &jobs[worker]), OUTFLANK_OK);
        assert_true(outflank_plan_needs(plan, worker) || offer == OUTFLANK_OFFER_SPECULATIVE);
    }
}

static void review(Plan *plan) {
    schedule_review(&plan->schedule, plan->workers.nodes);
}

/* Catching up must list every needed job that a review would. */
static void update(Plan *plan) {
    if (!schedule_catch_up(&plan->schedule, plan->workers.nodes, plan->workers.running_count > 0)) {
        review(plan);
    } else if (!offers_choose(&plan->schedule.offers, NOBODY) &&
               plan->workers.jobs_assigned % 4 == 0) {
        review(plan);
        const ReadyJob *missed = offers_choose(&plan->schedule.offers, NOBODY);
        assert_true(!missed || missed->speculation > 0);
    }
}

/* The bounds must hold at every step. */
static outflank_result run_roughly(Board board, int score, outflank_request request,
                                   Random *random) {
    Plan *plan = make_plan(board, request, 1 + random_below(random, MOST_WORKERS));
    plan->schedule.job_nodes = random_below(random, 2) ? 0 : 1e9;
    plan->schedule.max_speculation = random_below(random, 3);
    outflank_job jobs[MOST_WORKERS];
    outflank_result result = {.size = sizeof result};
    for (update(plan); plan->schedule.offers.ready_count + plan->workers.running_count > 0;
         update(plan)) {
        assign_jobs(plan, jobs);
        end_a_job(plan, jobs, random);
        result = root_result(&plan->root);
        assert_true(result.lower <= score && score <= result.upper);
        assert_true(result.lower <= result.estimate && result.estimate <= result.upper);
        assert_true(workers_nodes_left(&plan->workers) >= 0);
    }
    assert_int_equal(outflank_plan_finish(plan, &result), OUTFLANK_OK);
    assert_true(workers_nodes_left(&plan->workers) == 0);
    outflank_plan_destroy(plan);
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

TEST(the_best_moves_are_all_that_reach_the_score) {
    Random random = {3};
    for (int i = 0; i < CASES / 4; i++) {
        Board board = some_board(&random, i);
        int score = minimax(board);
        outflank_request request = {.flags =
                                        OUTFLANK_BEST_MOVES | (i % 3 ? 0 : OUTFLANK_ALL_MOVES)};
        outflank_result result = run_roughly(board, score, request, &random);
        assert_exact(board, &result, score);
        Bits best = 0;
        for (Bits moves = reference_moves(board); moves;) {
            int move = take_bit(&moves);
            best |= -minimax(reference_play(board, move)) == score ? bit(move) : 0;
        }
        assert_int_equal(result.best_moves, best);
    }
}

TEST(the_time_limit_bounds_each_job_and_ends_the_plan) {
    outflank_position start = outflank_start_position();
    Plan *plan = make_plan(board_of(&start), (outflank_request){.time_limit = 30}, 1);
    outflank_job job = {.size = sizeof job};
    assert_int_equal(outflank_plan_update(plan, 1), OUTFLANK_OK);
    assert_int_equal(outflank_plan_assign(plan, 0, &job), OUTFLANK_OK);
    assert_true(job.time_limit > 0 && job.time_limit <= 30);
    const Vertex *searched = plan->workers.queries[0].vertex;

    plan->root.driver.deadline = clock_seconds();
    outflank_job_result overran = result_of(OUTFLANK_JOB_OVERRAN, 0, NO_MOVE);
    assert_int_equal(outflank_plan_report(plan, 0, &overran), OUTFLANK_OK);
    assert_int_equal(searched->known.divided_from, LEVELS);
    assert_int_equal(outflank_plan_update(plan, 1), OUTFLANK_END);
    outflank_plan_destroy(plan);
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

static outflank_status report_next_job(Plan *plan, outflank_job_result result) {
    outflank_job job = {.size = sizeof job};
    review(plan);
    assert_int_equal(outflank_plan_assign(plan, 0, &job), OUTFLANK_OK);
    return outflank_plan_report(plan, 0, &result);
}

TEST(a_job_that_overruns_before_it_gets_going_is_given_longer_and_not_divided) {
    outflank_position start = outflank_start_position();
    Plan *plan = make_plan(board_of(&start), (outflank_request){0}, 1);
    outflank_job_result overran = result_of(OUTFLANK_JOB_OVERRAN, 0, NO_MOVE);
    overran.nodes = 1;
    report_next_job(plan, overran);
    assert_int_equal(plan->root.vertex->known.divided_from, LEVELS);
    assert_true(plan->workers.time_factor > 1);
    report_next_job(plan, result_of(OUTFLANK_JOB_OVERRAN, 0, NO_MOVE));
    review(plan);
    assert_ptr_not_equal(plan->schedule.offers.ready[0].query.vertex, plan->root.vertex);
    outflank_plan_destroy(plan);
}

TEST(an_impossible_reply_is_a_contradiction) {
    enum { A1 = 0, D3 = 19 };
    const int replies[][2] = {{63, D3}, {66, D3}, {-66, NO_MOVE}, {64, A1}, {64, PASS}, {64, 99}};
    outflank_position start = outflank_start_position();
    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        Plan *plan = make_plan(board_of(&start), (outflank_request){0}, 1);
        outflank_job_result reply = result_of(OUTFLANK_JOB_DONE, replies[i][0], replies[i][1]);
        assert_int_equal(report_next_job(plan, reply), OUTFLANK_ERROR_CONTRADICTION);
        assert_non_null(strstr(outflank_plan_error(plan), "worker 0"));
        outflank_plan_destroy(plan);
    }
}

TEST(proofs_that_meet_in_the_graph_and_disagree_leave_no_bounds) {
    enum { D3 = 19 };
    outflank_position start = outflank_start_position();
    Plan *plan = make_plan(board_of(&start), (outflank_request){0}, 1);
    graph_learn(&plan->graph, plan->root.vertex, PROOF_LEVEL, bounds_found(1, 0, NO_MOVE));
    Vertex *child = graph_child(&plan->graph, plan->root.vertex, D3);
    graph_learn(&plan->graph, child, PROOF_LEVEL - 1, bounds_found(-1, -2, NO_MOVE));
    assert_int_equal(outflank_plan_update(plan, 1), OUTFLANK_OK); /* an estimate may be wrong */
    graph_learn(&plan->graph, child, PROOF_LEVEL, bounds_found(-1, -2, NO_MOVE));
    outflank_result result = {.size = sizeof result};
    assert_int_equal(outflank_plan_finish(plan, &result), OUTFLANK_ERROR_CONTRADICTION);
    assert_true(result.lower == -MAX_SCORE && result.upper == MAX_SCORE);
    assert_non_null(strstr(outflank_plan_error(plan), "at least +2 and at most +0"));
    outflank_plan_destroy(plan);
}

TEST(transpositions_share_a_vertex_and_what_is_proven_of_it) {
    outflank_position start = outflank_start_position();
    enum { D3 = 19, C3 = 18, C4 = 26 };
    Graph graph = {0};
    Vertex *root = graph_vertex(&graph, board_of(&start), start.side);
    Vertex *one_way = graph_child(&graph, graph_child(&graph, root, D3), C3);
    Vertex *other_way = graph_child(&graph, graph_child(&graph, root, C4), C3);
    assert_ptr_not_equal(one_way, other_way);
    assert_ptr_equal(graph_child(&graph, one_way, C4), graph_child(&graph, other_way, D3));
    graph_learn(&graph, graph_child(&graph, one_way, C4), PROOF_LEVEL, bounds_found(-5, -6, 0));
    assert_int_equal(vertex_proven(other_way).lower, 6);
    assert_int_equal(vertex_proven(other_way).move, D3);
    graph_free(&graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_score_and_the_line_are_exact),
        cmocka_unit_test(the_best_moves_are_all_that_reach_the_score),
        cmocka_unit_test(the_time_limit_bounds_each_job_and_ends_the_plan),
        cmocka_unit_test(windows_are_decided_for_the_position_and_for_every_move),
        cmocka_unit_test(an_impossible_reply_is_a_contradiction),
        cmocka_unit_test(proofs_that_meet_in_the_graph_and_disagree_leave_no_bounds),
        cmocka_unit_test(a_job_that_overruns_before_it_gets_going_is_given_longer_and_not_divided),
        cmocka_unit_test(transpositions_share_a_vertex_and_what_is_proven_of_it)};
    return cmocka_run_group_tests(tests, open_solver, close_solver);
}
