/* What a benchmark runs: a built-in suite, or the positions of a file. */
#ifndef OUTFLANK_BENCH_WORKLOAD_H
#define OUTFLANK_BENCH_WORKLOAD_H

#include "run/problem.h"

enum { MAX_PROBLEMS = 100000 };

typedef struct Workload {
    const char *name;
    bool perft;
    bool left_out; /* some of its problems, past the most wanted */
    int default_repeats;
    Problem *problems;
    int count;
} Workload;

/* At most `most` problems of a built-in suite, a file or a literal. Bad records are reported and
 * left out. False, and reported, if nothing is left. Free `problems` in either event. */
bool workload_load(Workload *workload, const char *name, int most);

bool is_builtin_suite(const char *name);

/* A hash of the questions in their order, whatever their format, names and answers. */
Label workload_digest(const Workload *workload);

int workload_known(const Workload *workload);

#endif
