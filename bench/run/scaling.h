/* The figures of one thread count, and where its threads' time goes. */
#ifndef OUTFLANK_BENCH_SCALING_H
#define OUTFLANK_BENCH_SCALING_H

#include "frame/frame.h"

enum { MAX_SWEEP = 64, MAX_REPEATS = 100 };

/* The same work, timed at least once on one number of threads. */
typedef struct Repeats {
    int threads, count;
    double nodes[MAX_REPEATS], seconds[MAX_REPEATS], idle_seconds[MAX_REPEATS];
} Repeats;

/* Against fewer threads. The efficiency is thread_speed * (1 - idle) / (1 + extra_nodes). */
typedef struct Losses {
    double efficiency, extra_nodes, idle, thread_speed;
} Losses;

/* Medians over the repeats. */
typedef struct Step {
    int threads, repeats;
    double nodes, seconds, nodes_per_second;
    double spread; /* slowest less fastest, over the median; not a number after one repeat */
    double speedup;
    Losses losses;
} Step;

Step step_of(Repeats repeats, Repeats baseline);

json_t *encode_losses(Losses losses);
json_t *encode_step(Step step);

/* An object with the `shares` of the threads' time, the `cause` of the greatest loss, and a
 * sentence on that as `text`. JSON's null if the efficiency is not a number. */
json_t *encode_limit(int threads, Losses losses);

Label percent_label(double fraction); /* "-" for what is not a number */

#endif
