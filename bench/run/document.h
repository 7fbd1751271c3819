/* A result as JSON. Users keep these: a change of meaning needs a new RESULT_FORMAT. */
#ifndef OUTFLANK_BENCH_DOCUMENT_H
#define OUTFLANK_BENCH_DOCUMENT_H

#include "run/result.h"

enum { RESULT_FORMAT = 1 };

json_t *encode_benchmark(const Result *result);

/* JSON's null if there are none. */
json_t *encode_scores(const Scores *scores);

/* What limits the scaling, as encode_limit gives it: by the last of several steps, or else by the
 * scores. */
json_t *encode_scaling_limit(int steps, Step most, const Scores *scores);
json_t *encode_result_limit(const Result *result);

#endif
