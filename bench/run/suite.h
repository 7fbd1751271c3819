/* A suite, run again and again at each of some thread counts. */
#ifndef OUTFLANK_BENCH_SUITE_H
#define OUTFLANK_BENCH_SUITE_H

#include "run/load.h"
#include "run/scaling.h"
#include "run/workload.h"

enum { WHOLE_SUITE = -1 };

/* Thread counts, in rising order. The first is the baseline of the scaling figures. */
typedef struct Sweep {
    int threads[MAX_SWEEP];
    int count;
} Sweep;

/* The whole suite, once, on a fresh solver. */
typedef struct Run {
    Sample *samples;
    Sample total;
    Load load;
} Run;

typedef struct SuiteRuns {
    Workload workload; /* empty if only a score is measured */
    Sweep sweep;
    int repeats;

    /* Limits in seconds, or 0. Positions that the first run does not reach are left out of the
     * workload, and repeats that would not fit are dropped. */
    double first_run_limit, total_limit;

    Run *runs; /* the whole sweep, then the whole sweep again: drift then affects all alike */
    int run_count;
} SuiteRuns;

/* Fills in the runs. An interrupted one is dropped. */
void run_suite(SuiteRuns *suite, outflank_config config);
void free_runs(SuiteRuns *suite);

bool runs_complete(const SuiteRuns *suite);
bool runs_right(const SuiteRuns *suite);

/* A step is a place in the sweep, and `problem` may be WHOLE_SUITE. */
int steps_measured(const SuiteRuns *suite);
Step suite_step(const SuiteRuns *suite, int step, int problem);

#endif
