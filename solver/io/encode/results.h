/* The one encoder of results. The command prints these objects, and Python and JavaScript get their
 * fields from them, so a field that is added here reaches all three. Null means that memory ran
 * out. */
#ifndef OUTFLANK_ENCODE_RESULTS_H
#define OUTFLANK_ENCODE_RESULTS_H

#include "io/encode/values.h"
#include "outflank/estimate.h"
#include "outflank/predict.h"

/* `flags` are those of the request. What it did not ask for is left out. */
json_t *encode_result(const outflank_position *position, const outflank_result *result,
                      uint32_t flags);
json_t *encode_estimation(const outflank_estimation *estimation, uint32_t flags);

/* The members for the likely score and move, which encode_result adds only to a stopped solve. */
json_t *encode_result_estimate(const outflank_result *result);

/* To two digits, or `in_full`: with every digit, and with the time on one thread. */
json_t *encode_prediction(const outflank_prediction *prediction, bool in_full);

json_t *encode_progress(const outflank_progress *progress);

#endif
