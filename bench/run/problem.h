/* One question of a benchmark, and a timed and checked try at it. */
#ifndef OUTFLANK_BENCH_PROBLEM_H
#define OUTFLANK_BENCH_PROBLEM_H

#include "frame/frame.h"

typedef struct Problem {
    char name[OUTFLANK_NAME_SIZE];
    outflank_position position;
    int depth; /* of a perft count; 0 for a solve */
    bool known;
    int64_t answer;        /* the score or the count, if known */
    uint64_t worse_moves;  /* those that the input scores below the best */
    uint64_t useful_nodes; /* what it earns towards a score */
} Problem;

typedef struct Sample {
    uint64_t nodes;
    double seconds;
    double idle_seconds; /* over all threads; not a number for perft, which does not measure it */
    int64_t answer;
    bool wrong;
} Sample;

/* Solves or counts it from an empty table, and reports an answer that is wrong. `activity` starts
 * the progress line, and may be null. False after an interrupt or a failure, which is reported. */
bool attempt(outflank_solver *solver, const Problem *problem, const char *activity, Sample *sample);

void add_sample(Sample *total, Sample sample);

#endif
