/* Writes the steps that prove one record's bounds: a strategy for each side. */
#ifndef OUTFLANK_CERTIFICATE_STRATEGY_H
#define OUTFLANK_CERTIFICATE_STRATEGY_H

#include "tasks/certificate/document.h"

typedef struct StrategyRequest {
    uint64_t index;
    outflank_position position;
    int lower, upper; /* proven */
    int move;         /* achieves `lower`, or is OUTFLANK_NO_MOVE */
    int leaf_empties;

    /* Finds a legal move that gets at least `bound`, in a position that is known to have one. */
    outflank_status (*find_move)(void *context, const outflank_position *position, int bound,
                                 int *move);

    /* Follows each step. Any status but OUTFLANK_OK ends the work. */
    outflank_status (*step_written)(void *context, uint64_t steps);
    void *context;
} StrategyRequest;

/* Adds the record's line and its steps, or after a failure nothing. */
outflank_status write_strategy(const StrategyRequest *request, outflank_certificate *draft);

#endif
