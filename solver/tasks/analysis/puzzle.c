/* Positions in which one move alone keeps the result. */
#include "base/sized.h"
#include "outflank/analysis.h"
#include "solver/solve.h"
#include "tasks/estimate/estimate.h"

enum { DEEPEST_GRADING = OUTFLANK_HARDEST - 1 };

/* The square that alone wins or, if none does, alone draws; else NO_MOVE. The moves are in order.
 */
static int only_move(const outflank_result *moves) {
    if (moves->move_count < 2 || moves->moves[0].lower < 0)
        return NO_MOVE;
    bool wins = moves->moves[0].lower > 0;
    return moves->moves[1].upper < (wins ? 1 : 0) ? moves->moves[0].move : NO_MOVE;
}

static outflank_status search(outflank_solver *solver, Board board, outflank_request request,
                              outflank_result *result) {
    outflank_status status = solver_prove(solver, board, &request, result);
    return status == OUTFLANK_OK && result->outcome == OUTFLANK_OUTCOME_STOPPED ? OUTFLANK_STOPPED
                                                                                : status;
}

static outflank_status grade(outflank_solver *solver, Board board, outflank_puzzle *puzzle) {
    outflank_estimate_request request = {.size = sizeof request,
                                         .flags = OUTFLANK_TO_DEPTH | OUTFLANK_FULL_WIDTH};
    puzzle->difficulty = 1;
    for (request.depth = 1; request.depth <= DEEPEST_GRADING; request.depth++) {
        outflank_estimation found;
        outflank_status status = solver_estimate(solver, board, &request, &found);
        if (status != OUTFLANK_OK)
            return status;
        if (found.best.move != puzzle->move)
            puzzle->difficulty = request.depth + 1;
    }
    return solver_cancelled(solver) ? OUTFLANK_STOPPED : OUTFLANK_OK;
}

static outflank_status find_puzzle(outflank_solver *solver, Board board, outflank_puzzle *puzzle) {
    outflank_result result;
    outflank_request each_move = {.flags = OUTFLANK_ALL_MOVES | OUTFLANK_WINDOW | OUTFLANK_NO_PV,
                                  .window_lower = -1,
                                  .window_upper = 1};
    outflank_status status = search(solver, board, each_move, &result);
    if (status != OUTFLANK_OK || (puzzle->move = only_move(&result)) == NO_MOVE)
        return status == OUTFLANK_OK ? OUTFLANK_END : status;
    status = search(solver, board, (outflank_request){.flags = OUTFLANK_KEEP_TABLE}, &result);
    if (status != OUTFLANK_OK)
        return status;
    puzzle->score = result.lower;
    puzzle->pv_length = result.pv_length;
    memcpy(puzzle->pv, result.pv, sizeof puzzle->pv);
    return result.move == puzzle->move ? grade(solver, board, puzzle)
                                       : OUTFLANK_ERROR_CONTRADICTION;
}

outflank_status outflank_find_puzzle(outflank_solver *solver, const outflank_position *position,
                                     outflank_puzzle *answer) {
    if (!solver || !sized_valid(answer))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = solver_claim_for(solver, position);
    if (status != OUTFLANK_OK)
        return status;
    outflank_puzzle puzzle = {0};
    status = find_puzzle(solver, board_of(position), &puzzle);
    solver_release(solver);
    if (status == OUTFLANK_OK)
        sized_write(answer, &puzzle, sizeof puzzle);
    return status;
}
