/* How far an unproven score can be trusted. */
#ifndef OUTFLANK_ESTIMATE_CALIBRATION_H
#define OUTFLANK_ESTIMATE_CALIBRATION_H

#include "outflank/estimate.h"
#include "solver/solve.h"

enum { CERTAIN = 100 };

/* The selectivity of a search whose score is right that often, in percent; and the reverse, which
 * gives 0 for a selectivity of 0. */
int selectivity_for(int confidence, int empties);
int confidence_of(int selectivity, int empties);

/* A goal's estimate and interval, within its proven bounds. */
outflank_move_estimate calibrated_estimate(const Evaluator *evaluator, const Goal *goal);

/* Gives a stopped result the interval, depth and confidence of its estimate. */
void result_add_interval(const Driver *driver, outflank_result *result);

void progress_add_confidence(Solve *solve, outflank_progress *progress);

#endif
