/* Estimating one position. It is a solve that starts with the midgame search, and may end early. */
#include "outflank/estimate.h"

#include <stdlib.h>

#include "base/sized.h"
#include "solver/cost.h"
#include "solver/solver.h"
#include "tasks/estimate/calibration.h"
#include "tasks/estimate/deepening.h"

#define DEFAULT_SECONDS 1.0

typedef struct EstimateJob {
    outflank_solver *solver;
    Board board;
    outflank_estimate_request request;
    outflank_request solve;
    outflank_estimation estimation;
} EstimateJob;

static outflank_move_estimate estimate_of(Searcher *searcher, const Goal *goal) {
    Evaluation evaluation = searcher->routines->evaluate_board(searcher->workers[0], goal->board);
    outflank_move_estimate own = calibrated_estimate(goal, evaluation.spread);
    if (!goal->parent)
        return own;
    return (outflank_move_estimate){.move = goal->reached_by,
                                    .depth = own.depth + (goal->reached_by != PASS),
                                    .confidence = own.confidence,
                                    .value = 0 - own.value, /* never -0.0 */
                                    .lower = 0 - own.upper,
                                    .upper = 0 - own.lower};
}

static int best_first(const void *first, const void *second) {
    const outflank_move_estimate *a = first;
    const outflank_move_estimate *b = second;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return a->confidence != b->confidence ? b->confidence - a->confidence : a->move - b->move;
}

/* The position is known no better than the least known of its moves. */
static outflank_move_estimate best_of(const outflank_move_estimate *moves, int count) {
    outflank_move_estimate best = moves[0];
    for (int i = 1; i < count; i++) {
        best.depth = min_int(best.depth, moves[i].depth);
        best.confidence = min_int(best.confidence, moves[i].confidence);
        best.upper = fmax(best.upper, moves[i].upper);
    }
    return best;
}

static void search_goals(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count,
                         const EstimateJob *job) {
    const outflank_estimate_request *request = &job->request;
    bool to_depth =
        request->flags & OUTFLANK_TO_DEPTH && request->depth < board_empties(job->board);
    goals_deepen(
        searcher, snapshot, goals, count,
        (Deepening){.search = job->solver->entry_points->midgame,
                    .depth = to_depth ? request->depth : ANY_DEPTH,
                    .full_width = request->flags & OUTFLANK_FULL_WIDTH,
                    .solve_nodes =
                        to_depth
                            ? INFINITY
                            : predict_cost(job->solver, job->board, &job->solve, QUICKLY).nodes});
    int empties = board_empties(goals->board);
    if (request->confidence && empties > searcher->tuning.prune_from)
        goals_select(searcher, snapshot, goals, count,
                     selectivity_for(request->confidence, empties));
    else if (!to_depth)
        goals_solve(searcher, snapshot, goals, count);
}

static void estimate_goals(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count,
                           void *context) {
    EstimateJob *job = context;
    search_goals(searcher, snapshot, goals, count, job);
    outflank_estimation *estimation = &job->estimation;
    for (int i = 0; i < count; i++)
        estimation->moves[i] = estimate_of(searcher, &goals[i]);
    qsort(estimation->moves, count, sizeof *estimation->moves, best_first);
    estimation->best = best_of(estimation->moves, count);
    estimation->move_count = goals->parent ? count : 0;
}

static bool read_request(EstimateJob *job, const outflank_estimate_request *wanted) {
    uint32_t of_solves = OUTFLANK_ALL_MOVES | OUTFLANK_KEEP_TABLE;
    outflank_estimate_request *request = &job->request;
    if (!sized_read(request, sizeof *request, wanted) || !(request->time_limit >= 0) ||
        request->flags & ~(of_solves | OUTFLANK_TO_DEPTH | OUTFLANK_FULL_WIDTH))
        return false;
    bool to_depth = request->flags & OUTFLANK_TO_DEPTH;
    if (to_depth ? request->depth < 0 || request->confidence : request->depth != 0)
        return false;
    if (request->confidence && (request->confidence < OUTFLANK_LEAST_CONFIDENCE ||
                                request->confidence > OUTFLANK_MOST_CONFIDENCE))
        return false;
    double seconds = request->time_limit;
    if (seconds == 0 && !to_depth && !request->confidence)
        seconds = DEFAULT_SECONDS;
    job->solve = (outflank_request){.size = sizeof job->solve,
                                    .flags = (request->flags & of_solves) | OUTFLANK_NO_PV,
                                    .time_limit = isinf(seconds) ? 0 : seconds,
                                    .progress = request->progress,
                                    .user = request->user};
    return true;
}

outflank_status solver_estimate(outflank_solver *solver, Board board,
                                const outflank_estimate_request *request,
                                outflank_estimation *estimation) {
    EstimateJob job = {.solver = solver, .board = board};
    if (!read_request(&job, request))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_result result = {0};
    Errand errand = {.solve_goals = estimate_goals, .context = &job};
    outflank_status status = solver_search(solver, board, &job.solve, &errand, &result);
    *estimation = job.estimation;
    estimation->nodes = result.nodes;
    estimation->seconds = result.seconds;
    return status;
}

outflank_status outflank_estimate(outflank_solver *solver, const outflank_position *position,
                                  const outflank_estimate_request *request,
                                  outflank_estimation *answer) {
    if (!solver || !sized_valid(answer))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = outflank_check_position(position);
    if (status != OUTFLANK_OK)
        return status;
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    outflank_estimation estimation;
    status = solver_estimate(solver, board_of(position), request, &estimation);
    solver_release(solver);
    if (status == OUTFLANK_OK)
        sized_write(answer, &estimation, sizeof estimation);
    return status;
}
