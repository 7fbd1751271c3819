/* Results that were saved from `bench --json`. */
#ifndef OUTFLANK_CLI_BENCH_SAVED_H
#define OUTFLANK_CLI_BENCH_SAVED_H

#include <jansson.h>

#include "bench/results.h"

typedef enum Metric { SECONDS, NODES, NODES_PER_SECOND, METRICS } Metric;

extern const char *const metric_keys[METRICS];

/* The logarithms of one metric over the repeats. */
typedef struct Series {
    int count;
    double mean;
    double squares; /* of the distances from the mean, summed */
} Series;

/* One thread count, against the lowest. */
typedef struct Step {
    int threads;
    double seconds, nodes_per_second, speedup;
    Losses losses;
} Step;

typedef struct Saved {
    const char *path;
    json_t *root;
    Series series[OUTFLANK_MAX_THREADS + 1][METRICS]; /* by thread count */
    Step steps[MAX_SWEEP];
    int step_count;
    bool complete;
    Scores scores;
} Saved;

/* Null, and reported, unless the file holds sound results in a format that this version reads. */
Saved *saved_load(const char *path);
void saved_free(Saved *saved);

/* A member of the document, or of one of its parts; "unknown" unless it is a string. */
const char *saved_text(const Saved *saved, const char *part, const char *name);

/* At the most threads, by a sweep or else by the scores; not numbers if it has neither. */
Losses saved_losses(const Saved *saved);

/* What does not compare across these results, or null. */
const char *report_caveat(Saved *const *machines, int count);

#endif
