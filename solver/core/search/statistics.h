/* Counters for the statistics build (-DOUTFLANK_STATISTICS=ON). Elsewhere they cost nothing. */
#ifndef OUTFLANK_SEARCH_STATISTICS_H
#define OUTFLANK_SEARCH_STATISTICS_H

#include "outflank/solve.h"

typedef enum Counter {
    COUNT_VISITS,
    COUNT_STABILITY_CUTS,
    COUNT_TABLE_CUTS,
    COUNT_CUTOFFS,
    COUNT_FIRST_MOVE_CUTOFFS,
    COUNT_EVALUATIONS,
    COUNT_NODES_BELOW,
    COUNTERS
} Counter;

/* Nodes and time are kept for each outflank_pass of a plain solve. */
enum { PASSES = OUTFLANK_PASS_BOUNDS + 1 };

typedef struct Statistics {
    uint64_t by_empties[65][COUNTERS];
    double seconds_below[65];
    uint64_t pass_nodes[PASSES];
    double pass_seconds[PASSES];
} Statistics;

#endif
