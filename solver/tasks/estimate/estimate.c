/* Estimating one position. It is a solve that starts with the midgame search, and may end early. */
#include "tasks/estimate/estimate.h"

#include <math.h>
#include <stdlib.h>

#include "base/sized.h"
#include "board/symmetry.h"
#include "tasks/estimate/calibration.h"
#include "tasks/estimate/deepening.h"
#include "tasks/predict/cost.h"

#define DEFAULT_SECONDS 1.0

outflank_move_estimate estimate_of_move(int move, outflank_move_estimate after) {
    return (outflank_move_estimate){.move = move,
                                    .depth = after.depth + (move != PASS),
                                    .confidence = after.confidence,
                                    .value = 0 - after.value, /* never -0.0 */
                                    .lower = 0 - after.upper,
                                    .upper = 0 - after.lower};
}

/* From the root's point of view. Moves that are the same by symmetry share the first's estimate. */
static outflank_move_estimate estimate_of(const Driver *driver, const Goal *goal) {
    const Goal *twin = driver->goals;
    while (!boards_are_symmetric(twin->board, goal->board))
        twin++;
    outflank_move_estimate own = calibrated_estimate(&driver->policy.evaluator, twin);
    return goal == &driver->root ? own : estimate_of_move(goal->reached_by, own);
}

static int best_first(const void *first, const void *second) {
    const outflank_move_estimate *a = first;
    const outflank_move_estimate *b = second;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return a->confidence != b->confidence ? b->confidence - a->confidence : a->move - b->move;
}

/* The best move's value, but with the least depth and confidence of any move. */
static outflank_move_estimate best_of(const outflank_move_estimate *moves, int count) {
    outflank_move_estimate best = moves[0];
    for (int i = 1; i < count; i++) {
        best.depth = min_int(best.depth, moves[i].depth);
        best.confidence = min_int(best.confidence, moves[i].confidence);
        best.upper = fmax(best.upper, moves[i].upper);
    }
    return best;
}

static void read_estimates(const Driver *driver, outflank_estimation *estimation) {
    int count = driver->goal_count;
    for (int i = 0; i < count; i++)
        estimation->moves[i] = estimate_of(driver, &driver->goals[i]);
    qsort(estimation->moves, count, sizeof *estimation->moves, best_first);
    estimation->best = best_of(estimation->moves, count);
    estimation->move_count = driver->root.child_count;
}

static bool is_valid(const outflank_estimate_request *request) {
    uint32_t known =
        OUTFLANK_ALL_MOVES | OUTFLANK_KEEP_TABLE | OUTFLANK_TO_DEPTH | OUTFLANK_FULL_WIDTH;
    if (!(request->time_limit >= 0) || request->flags & ~known)
        return false;
    if (request->flags & OUTFLANK_TO_DEPTH)
        return request->depth >= 0 && request->confidence == 0;
    return request->depth == 0 &&
           (request->confidence == 0 || (request->confidence >= OUTFLANK_LEAST_CONFIDENCE &&
                                         request->confidence <= OUTFLANK_MOST_CONFIDENCE));
}

static outflank_request solve_request_for(const outflank_estimate_request *request) {
    double seconds = request->time_limit;
    if (seconds == 0 && !(request->flags & OUTFLANK_TO_DEPTH) && !request->confidence)
        seconds = DEFAULT_SECONDS;
    uint32_t passed_on = OUTFLANK_ALL_MOVES | OUTFLANK_KEEP_TABLE;
    return (outflank_request){.size = sizeof(outflank_request),
                              .flags = (request->flags & passed_on) | OUTFLANK_NO_PV,
                              .time_limit = isinf(seconds) ? 0 : seconds,
                              .progress = request->progress,
                              .user = request->user};
}

static void search_midgame(Solve *solve) {
    deepen_goals(solve, *(const Deepening *)solve->context);
}

outflank_status solver_estimate(outflank_solver *solver, Board board,
                                const outflank_estimate_request *wanted,
                                outflank_estimation *estimation) {
    outflank_estimate_request request;
    if (!sized_read(&request, sizeof request, wanted) || !is_valid(&request))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_request solve_request = solve_request_for(&request);
    Deepening deepening = {.depth = ANY_DEPTH, .full_width = request.flags & OUTFLANK_FULL_WIDTH};
    Solve solve;
    solve_begin(&solve, solver, board, &solve_request);
    solve.is_brief = solve_request.time_limit <= 1;
    solve.search_midgame = search_midgame;
    solve.add_to_progress = progress_add_confidence;
    solve.context = &deepening;

    Driver *driver = &solve.driver;
    if (request.flags & OUTFLANK_TO_DEPTH && request.depth < board_empties(board)) {
        driver->timetable = (Timetable){.count = 1, .periods = {{.stage = STAGE_MIDGAME}}};
        deepening.depth = request.depth;
        deepening.solve_nodes = INFINITY;
    } else {
        driver->timetable = (Timetable){
            .count = 2, .periods = {{.stage = STAGE_MIDGAME}, {.stage = STAGE_ITERATIONS}}};
        deepening.solve_nodes =
            predict_cost(&driver->policy.evaluator, board, &solve_request, QUICK).nodes;
    }
    int empties = board_empties(driver->goals->board);
    if (request.confidence && empties > solver->tuning.prune_from)
        driver->policy.last_selectivity = selectivity_for(request.confidence, empties);

    outflank_result result;
    outflank_status status = solve_run(&solve, &result);
    if (status == OUTFLANK_OK) {
        *estimation = (outflank_estimation){.nodes = result.nodes, .seconds = result.seconds};
        read_estimates(driver, estimation);
    }
    return status;
}

/* A caller's request, and the symmetry that turns the board that is searched back into theirs. */
typedef struct Turned {
    outflank_estimate_request request;
    int back;
} Turned;

static void report_turned_back(const outflank_progress *progress, void *user) {
    const Turned *turned = user;
    outflank_progress theirs = *progress;
    theirs.move = move_symmetry(theirs.move, turned->back);
    turned->request.progress(&theirs, turned->request.user);
}

/* What a search prunes depends on the order of the squares, so all eight forms of a position are
 * searched as one. A kept table is of use only if the board stays as it is. */
static outflank_status estimate_in_canonical_form(outflank_solver *solver, Board board,
                                                  const outflank_estimate_request *wanted,
                                                  outflank_estimation *estimation) {
    Turned turned;
    if (!sized_read(&turned.request, sizeof turned.request, wanted))
        return OUTFLANK_ERROR_ARGUMENT;
    int symmetry = turned.request.flags & OUTFLANK_KEEP_TABLE ? 0 : canonical_symmetry(board);
    turned.back = inverse_symmetry(symmetry);
    outflank_estimate_request request = turned.request;
    request.size = sizeof request;
    request.progress = request.progress ? report_turned_back : NULL;
    request.user = &turned;
    outflank_status status =
        solver_estimate(solver, board_symmetry(board, symmetry), &request, estimation);
    if (status != OUTFLANK_OK)
        return status;
    estimation->best.move = move_symmetry(estimation->best.move, turned.back);
    for (int i = 0; i < estimation->move_count; i++)
        estimation->moves[i].move = move_symmetry(estimation->moves[i].move, turned.back);
    return OUTFLANK_OK;
}

outflank_status outflank_estimate(outflank_solver *solver, const outflank_position *position,
                                  const outflank_estimate_request *request,
                                  outflank_estimation *answer) {
    if (!solver || !sized_valid(answer))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = solver_claim_for(solver, position);
    if (status != OUTFLANK_OK)
        return status;
    outflank_estimation estimation;
    status = estimate_in_canonical_form(solver, board_of(position), request, &estimation);
    solver_release(solver);
    if (status == OUTFLANK_OK)
        sized_write(answer, &estimation, sizeof estimation);
    return status;
}
