/* What a solve will cost, judged by the evaluator alone. */
#ifndef OUTFLANK_PREDICT_COST_H
#define OUTFLANK_PREDICT_COST_H

#include "outflank/solve.h"
#include "search/evaluator.h"

typedef struct SolveCost {
    double nodes; /* at least 1 */
    int estimate; /* the score that it assumes */
} SolveCost;

typedef enum Effort {
    QUICK,   /* the prediction takes milliseconds */
    THOROUGH /* it may take a few tenths of a second on a large position */
} Effort;

/* Of the request it heeds the window and OUTFLANK_ALL_MOVES. */
SolveCost predict_cost(const Evaluator *evaluator, Board board, const outflank_request *request,
                       Effort effort);

/* More nodes than nearly any position with so many empties takes. */
double nodes_at_worst(Board board);

/* Four in five solves take nodes within this factor of the prediction. */
double error_factor(SolveCost cost, int empties);

/* Whether the solve is larger than any that the prediction was fitted to. */
bool is_extrapolated(SolveCost cost, int empties);

#endif
