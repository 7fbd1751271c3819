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

typedef struct Saved {
    const char *path;
    json_t *root;
    Series series[OUTFLANK_MAX_THREADS + 1][METRICS]; /* by thread count */
} Saved;

/* Null, and reported, unless the file holds sound results in a format that this version reads. */
Saved *saved_load(const char *path);
void saved_free(Saved *saved);

#endif
