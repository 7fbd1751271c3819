/* One solver's life, drawn from a seed: its settings, then a few dozen calls, each one checked. */
#ifndef OUTFLANK_TESTS_SOAK_ROUND_H
#define OUTFLANK_TESTS_SOAK_ROUND_H

#include "watchdog.h"

typedef struct Limits {
    int empties; /* of the positions that are solved to the end */
    int threads;
} Limits;

typedef struct Tally {
    uint64_t results, stopped, nodes;
} Tally;

/* Returns only if every result was right. */
void run_round(uint64_t seed, Limits limits, Log *log, Tally *tally);

#endif
