/* outflank_solve: the core's plain solve, with estimates for a caller who watches or stops it. */
#include "solver/solve.h"

#include <math.h>

#include "base/sized.h"
#include "tasks/estimate/calibration.h"
#include "tasks/estimate/deepening.h"
#include "tasks/predict/cost.h"

/* A whole solve usually takes this many times the nodes of its selective levels. */
#define SOLVE_TO_SELECTIVE_NODES 4.0

typedef struct Forecast {
    double nodes;           /* of the whole solve; 0 until it is needed */
    double selective_nodes; /* searched by the last report from the highest selective level */
} Forecast;

static double predicted_nodes(const Solve *solve) {
    Forecast *forecast = solve->context;
    const Driver *driver = &solve->driver;
    if (forecast->nodes == 0)
        forecast->nodes =
            predict_cost(&driver->policy.evaluator, driver->root.board, solve->request, QUICK)
                .nodes;
    return forecast->nodes;
}

static void search_midgame(Solve *solve) {
    deepen_goals(solve, (Deepening){.depth = ANY_DEPTH, .solve_nodes = predicted_nodes(solve)});
}

/* Adds the time left. Once the proof has begun, its total is the geometric mean of two guesses: the
 * prediction, and a multiple of the nodes that the selective levels took. */
static void add_to_progress(Solve *solve, outflank_progress *progress) {
    Forecast *forecast = solve->context;
    double nodes = (double)progress->nodes;
    double total = predicted_nodes(solve);
    if (progress->pass == OUTFLANK_PASS_SELECTIVE_3)
        forecast->selective_nodes = nodes;
    if (progress->pass == OUTFLANK_PASS_EXACT && forecast->selective_nodes > 0)
        total = sqrt(total * forecast->selective_nodes * SOLVE_TO_SELECTIVE_NODES);
    if (progress->pass != OUTFLANK_PASS_LINE)
        progress->seconds_left = seconds_to_go(total, nodes, nodes / progress->seconds);
    progress_add_confidence(solve, progress);
}

static outflank_status solve_board(outflank_solver *solver, Board board,
                                   const outflank_request *request, outflank_result *result) {
    Solve solve;
    Forecast forecast = {0};
    solve_begin(&solve, solver, board, request);
    solve.search_midgame = search_midgame;
    solve.add_to_progress = add_to_progress;
    solve.context = &forecast;

    /* A prediction takes about a millisecond, so it is skipped if the solve is sure to fit. */
    int threads = solver->config.threads;
    bool is_at_risk = may_be_stopped(nodes_at_worst(board), request->time_limit, threads);
    solve.driver.timetable =
        timetable_for(is_at_risk ? predicted_nodes(&solve) : 0, request->time_limit, threads);

    outflank_status status = solve_run(&solve, result);
    if (status == OUTFLANK_OK)
        result_add_interval(&solve.driver, result);
    return status;
}

outflank_status outflank_solve(outflank_solver *solver, const outflank_position *position,
                               const outflank_request *wanted, outflank_result *answer) {
    outflank_request request;
    if (!solver || !sized_valid(answer) || !read_request(&request, wanted))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = solver_claim_for(solver, position);
    if (status != OUTFLANK_OK)
        return status;
    outflank_result result;
    status = solve_board(solver, board_of(position), &request, &result);
    solver_release(solver);
    if (status == OUTFLANK_OK)
        sized_write(answer, &result, sizeof result);
    return status;
}
