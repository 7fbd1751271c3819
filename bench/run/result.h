/* A whole benchmark: its suite, its scores, and warnings of what would make them mislead. */
#ifndef OUTFLANK_BENCH_RESULT_H
#define OUTFLANK_BENCH_RESULT_H

#include "run/scores.h"
#include "run/suite.h"

typedef struct Result {
    const char *label;      /* may be null */
    outflank_config config; /* resolved, for the most threads */
    outflank_machine machine;
    SuiteRuns suite;
    double score_seconds; /* 0 if no score is wanted */
    ScoreKind only_score; /* SCORE_KINDS for all */

    /* measure() fills in these, and the suite's runs. */
    char date[24];
    Scores scores;
    Load load;
    json_t *warnings; /* an array of texts, which have also gone to stderr */
} Result;

void measure(Result *result);
void result_free(Result *result);

bool result_right(const Result *result);
bool result_complete(const Result *result);

#endif
