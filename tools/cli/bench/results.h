/* A benchmark's plan and measurements, the figures drawn from them, and the ways to show them. */
#ifndef OUTFLANK_CLI_BENCH_RESULTS_H
#define OUTFLANK_CLI_BENCH_RESULTS_H

#include "bench/scores.h"

enum {
    RESULTS_FORMAT = 1, /* of the JSON document */
    MAX_SWEEP = 64,
    MAX_REPEATS = 100,
    MAX_WARNINGS = 8,
    MAX_SHOWN = 100, /* problems, in the table and on the page */
    WHOLE_SUITE = -1
};

/* Thread counts, in rising order. The first is the baseline of the scaling figures. */
typedef struct Sweep {
    int threads[MAX_SWEEP];
    int count;
} Sweep;

typedef struct Sample {
    uint64_t nodes;
    double seconds;
    double idle_seconds; /* over all threads; not a number for perft, which does not measure it */
    int64_t answer;
    bool wrong;
} Sample;

/* The whole suite, once, on a fresh solver. */
typedef struct Run {
    Sample *samples;
    Sample total;
    double wall_seconds;
} Run;

typedef struct Results {
    Workload workload;
    Sweep sweep;
    int repeats;
    outflank_config config; /* resolved, for the most threads */
    outflank_machine machine;
    char date[24];
    Scores scores;

    Run *runs; /* the whole sweep, then the whole sweep again: drift then affects all alike */
    int run_count;
    char warnings[MAX_WARNINGS][160];
    int warning_count;
} Results;

/* Medians over the repeats at one thread count. */
typedef struct Figures {
    int threads, repeats;
    int64_t answer;
    bool wrong;
    double nodes, seconds, nodes_per_second;
    double fastest, slowest;
    double spread; /* slowest less fastest, over the median; not a number after one repeat */

    double speedup; /* against the baseline, like the losses */
    Losses losses;
} Figures;

/* measure.c: fills in the runs, the date and the warnings. An interrupted run is dropped. */
void measure(Results *results);
void results_free(Results *results);

/* figures.c. A step is a place in the sweep, and `problem` may be WHOLE_SUITE. */
int steps_measured(const Results *results);
bool results_complete(const Results *results);
bool results_right(const Results *results);
Figures figures_of(const Results *results, int step, int problem);
Label percent_label(double fraction); /* "-" for what is not a number */
Label score_label(double score);      /* "-" for none */
void add_verdict(Text *text, const Results *results);

void add_results_table(Text *text, const Results *results);
void add_results_json(Text *json, const Results *results);
void add_results_page(Text *html, const Results *results);

#endif
