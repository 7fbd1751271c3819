/* outflank_estimate, for the other tasks. */
#ifndef OUTFLANK_ESTIMATE_ESTIMATE_H
#define OUTFLANK_ESTIMATE_ESTIMATE_H

#include "board/board.h"
#include "outflank/estimate.h"

/* On a claimed solver. */
outflank_status solver_estimate(outflank_solver *solver, Board board,
                                const outflank_estimate_request *wanted,
                                outflank_estimation *estimation);

/* Turns an estimate of the position after a move into one of that move. */
outflank_move_estimate estimate_of_move(int move, outflank_move_estimate after);

#endif
