/* The two scores of plain `outflank bench`. docs/benchmarks.md gives the method. */
#ifndef OUTFLANK_CLI_BENCH_SCORES_H
#define OUTFLANK_CLI_BENCH_SCORES_H

#include "bench/workload.h"

/* Raise it whenever the positions, the method or the search changes. A test holds it to the
 * signature. */
enum { SCORES_VERSION = 2 };

#define USUAL_SCORE_SECONDS 25.0

/* Where the threads' time goes, against one thread. The efficiency is about
 * thread_speed * (1 - idle) / (1 + extra_nodes). */
typedef struct Losses {
    double efficiency, extra_nodes, idle, thread_speed;
} Losses;

typedef struct Scores {
    int version; /* 0 if there are none */
    double single, multi;
    int threads;
    Losses losses;
} Scores;

/* Measures each for about that long, on the threads of a resolved `config`. After an interrupt or a
 * failure, which is reported, there are none. */
Scores measure_scores(const outflank_config *config, double seconds);

void json_losses(Text *json, Losses losses);
void json_scores(Text *json, const Scores *scores);

#endif
