/* How far an unproven score can be trusted. */
#ifndef OUTFLANK_ESTIMATE_CALIBRATION_H
#define OUTFLANK_ESTIMATE_CALIBRATION_H

#include "outflank/estimate.h"
#include "search/goal.h"

enum { CERTAIN = 100 };

/* The selectivity of a pass whose score is right that often, in percent; and the reverse, which
 * gives 0 for a selectivity of 0. */
int selectivity_for(int confidence, int empties);
int confidence_of(int selectivity, int empties);

/* A goal's estimate and interval, within its proven bounds. `spread` is the evaluator's. */
outflank_move_estimate calibrated_estimate(const Goal *goal, int spread);

#endif
