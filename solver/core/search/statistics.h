/* Counters for the statistics build (-DOUTFLANK_STATISTICS=ON). Elsewhere they cost nothing. */
#ifndef OUTFLANK_SEARCH_STATISTICS_H
#define OUTFLANK_SEARCH_STATISTICS_H

#include <stdint.h>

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

typedef enum Pass {
    PASS_LOOK_AHEAD,
    PASS_FIRST_SELECTIVE,
    PASS_SECOND_SELECTIVE,
    PASS_THIRD_SELECTIVE,
    PASS_EXACT,
    PASS_LINE,
    PASSES
} Pass;

typedef struct Statistics {
    uint64_t by_empties[65][COUNTERS];
    double seconds_below[65];
    uint64_t pass_nodes[PASSES];
    double pass_seconds[PASSES];
} Statistics;

#endif
