/* What a benchmark runs: a built-in suite, or the positions of a file. */
#ifndef OUTFLANK_CLI_BENCH_WORKLOAD_H
#define OUTFLANK_CLI_BENCH_WORKLOAD_H

#include "frame/frame.h"

enum { MAX_PROBLEMS = 100000 };

typedef struct Problem {
    char name[OUTFLANK_NAME_SIZE];
    outflank_position position;
    int depth; /* of a perft count; 0 for a solve */
    bool known;
    int64_t answer;       /* the score or the count, if known */
    uint64_t worse_moves; /* those that the input scores below the best */
} Problem;

typedef struct Workload {
    const char *name;
    bool perft;
    bool left_out; /* some of its problems, past the most wanted */
    int default_repeats;
    Problem *problems;
    int count;
} Workload;

/* At most `most` problems of the suite that the operands name; with none, of the default suite.
 * Bad records are reported and left out. False, and reported, if nothing is left. Free `problems`
 * in either event. */
bool workload_load(Workload *workload, Arguments operands, int most);

/* A hash of the questions in their order, whatever their format, names and answers. */
Label workload_digest(const Workload *workload);

int workload_known(const Workload *workload);

#endif
