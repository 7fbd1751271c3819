/* A solve's predicted nodes, turned into seconds by timing this machine. */
#include "outflank/predict.h"

#include <math.h>
#include <stdlib.h>

#include "base/sized.h"
#include "solver/solve.h"
#include "tasks/predict/cost.h"

/* The timing takes at most about this share of the nodes, and this many runs of a position. */
#define TIMED_SHARE 0.02
enum { MOST_RUNS = 5 };

/* What each further thread loses, by Amdahl's law. It was fitted to simulated speed-ups. */
#define SERIAL_SHARE 0.017

/* Fitted on the tuning sets. */
#define LOG_NODES_AT_20 14.5
#define LOG_NODES_PER_EMPTY 0.69
#define SLOWNESS_PER_EMPTY 0.35

/* A solve of this size is over before more threads can help. */
enum { LARGEST_SERIAL_SOLVE = 18 };

/* A wipe-out can end a long solve at once, which the evaluator cannot foresee. So a lopsided
 * position is really tried, for this share of its predicted time and at most a second. */
enum { LOPSIDED = 48 };
#define TRIAL_SHARE 0.01

/* Ordinary positions from positions/tuning. A larger one spends more on each node, up to about 20
 * empties. */
static const struct {
    Board board;
    double rough_nodes;
} timed_positions[TIMED_POSITIONS] = {{{0x00006c7232160000, 0x4ebd938dcda93b39}, 3e4},
                                      {{0x080c8f0b26023e1e, 0x10307074d8fc0021}, 4e5},
                                      {{0x000097e3c5e31100, 0x2828281c3a1c2c78}, 1.5e6}};

static outflank_status solve_on_one_thread(outflank_solver *solver, Board board,
                                           outflank_request request, outflank_result *result) {
    Solve solve;
    solve_begin(&solve, solver, board, &request);
    solve.one_thread = true;
    outflank_status status = solve_run(&solve, result);
    return status == OUTFLANK_OK && solver_cancelled(solver) ? OUTFLANK_STOPPED : status;
}

static outflank_status time_once(outflank_solver *solver, Board board, Timing *timing) {
    outflank_result result;
    outflank_status status = solve_on_one_thread(solver, board, (outflank_request){0}, &result);
    if (status != OUTFLANK_OK)
        return status;
    if (timing->runs++ == 1) /* the first run also paid for cold memory */
        timing->nodes = timing->seconds = 0;
    timing->nodes += (double)result.nodes;
    timing->seconds += result.seconds;
    return OUTFLANK_OK;
}

/* Nodes a second on one thread, in a solve of about that many nodes. */
static outflank_status measure_speed(outflank_solver *solver, double nodes, double *speed) {
    solver->nodes_predicted += nodes;
    int which = 0;
    while (which + 1 < TIMED_POSITIONS &&
           timed_positions[which + 1].rough_nodes <= nodes * TIMED_SHARE)
        which++;
    double affordable = solver->nodes_predicted * TIMED_SHARE / timed_positions[which].rough_nodes;
    Timing *timing = &solver->timings[which];
    int fewest = which == 0 ? 2 : 1; /* so short a run means little when cold */
    while (timing->runs < fewest || (timing->runs < MOST_RUNS && timing->runs <= affordable)) {
        outflank_status status = time_once(solver, timed_positions[which].board, timing);
        if (status != OUTFLANK_OK)
            return status;
    }
    *speed = timing->nodes / timing->seconds;
    return OUTFLANK_OK;
}

/* How many times longer a node takes than usual. A tree that is small for its empties spends more
 * of its time in the evaluator. */
static double slowness(double nodes, int empties) {
    double usual_empties = 20 + (log(nodes) - LOG_NODES_AT_20) / LOG_NODES_PER_EMPTY;
    return 1 + SLOWNESS_PER_EMPTY * fmax(empties - usual_empties, 0);
}

static outflank_status try_for_wipe_out(outflank_solver *solver, Board board,
                                        outflank_request request, outflank_prediction *prediction) {
    if (abs(prediction->estimate) < LOPSIDED || prediction->seconds < 1)
        return OUTFLANK_OK;
    request.time_limit = fmin(prediction->seconds * TRIAL_SHARE, 1);
    request.progress = NULL;
    outflank_result result;
    outflank_status status = solve_on_one_thread(solver, board, request, &result);
    if (status == OUTFLANK_OK && result.outcome != OUTFLANK_OUTCOME_STOPPED)
        *prediction = (outflank_prediction){.estimate = result.estimate,
                                            .cpus = 1,
                                            .nodes = (double)result.nodes,
                                            .seconds = result.seconds,
                                            .one_thread_seconds = result.seconds,
                                            .nodes_lower = (double)result.nodes,
                                            .nodes_upper = (double)result.nodes};
    return status;
}

static outflank_status predict(outflank_solver *solver, Board board,
                               const outflank_request *request, outflank_prediction *prediction) {
    Evaluator evaluator = solver_evaluator(solver);
    SolveCost cost = predict_cost(&evaluator, board, request, THOROUGH);
    double speed = 0;
    outflank_status status = measure_speed(solver, cost.nodes, &speed);
    if (status != OUTFLANK_OK)
        return status;
    speed /= slowness(cost.nodes, board_empties(board));
    int cpus = board_empties(board) > LARGEST_SERIAL_SOLVE
                   ? min_int(solver->config.threads, solver->cpus)
                   : 1;
    double error = error_factor(cost, board_empties(board));
    double speed_up = cpus / (1 + SERIAL_SHARE * (cpus - 1));
    *prediction =
        (outflank_prediction){.estimate = cost.estimate,
                              .cpus = cpus,
                              .nodes = cost.nodes,
                              .seconds = cost.nodes / speed / speed_up,
                              .one_thread_seconds = cost.nodes / speed,
                              .nodes_lower = fmax(cost.nodes / error, 1),
                              .nodes_upper = cost.nodes * error,
                              .extrapolated = is_extrapolated(cost, board_empties(board))};
    return try_for_wipe_out(solver, board, *request, prediction);
}

outflank_status outflank_predict(outflank_solver *solver, const outflank_position *position,
                                 const outflank_request *wanted, outflank_prediction *answer) {
    outflank_request request;
    if (!solver || !sized_valid(answer) || !read_request(&request, wanted))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = solver_claim_for(solver, position);
    if (status != OUTFLANK_OK)
        return status;
    outflank_prediction prediction;
    status = solver_cancelled(solver) ? OUTFLANK_STOPPED
                                      : predict(solver, board_of(position), &request, &prediction);
    solver_release(solver);
    if (status == OUTFLANK_OK)
        sized_write(answer, &prediction, sizeof prediction);
    return status;
}
