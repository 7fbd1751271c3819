/* What a solve will cost, judged by the evaluator alone. */
#ifndef OUTFLANK_SOLVER_COST_H
#define OUTFLANK_SOLVER_COST_H

#include <math.h>

#include "board/board.h"
#include "outflank/solve.h"

typedef struct SolveCost {
    double nodes; /* at least 1 */
    int estimate; /* the score that it assumes */
} SolveCost;

/* Milliseconds, or on a large position up to a few tenths of a second. */
typedef enum Care { QUICKLY, CAREFULLY } Care;

/* Of the request it heeds the window and OUTFLANK_ALL_MOVES. Safe while the solver is in use. */
SolveCost predict_cost(const outflank_solver *solver, Board board, const outflank_request *request,
                       Care care);

/* Four in five solves take nodes within this factor of the prediction. */
double cost_doubt(SolveCost cost, int empties);

/* Whether the fit saw no solve so large. */
bool is_extrapolated(SolveCost cost, int empties);

/* Work that has outlasted its prediction is taken to have a part of its age still to go. */
static inline double predict_seconds_left(double predicted_nodes, double nodes_spent,
                                          double nodes_per_second) {
    return fmax(predicted_nodes - nodes_spent, nodes_spent / 4) / fmax(nodes_per_second, 1);
}

#endif
