/* Fits the evaluator to samples, by stochastic gradient descent. Each trunk and its heads are
 * fitted on one thread, so that a seed gives one result. */
#ifndef OUTFLANK_TRAIN_FIT_H
#define OUTFLANK_TRAIN_FIT_H

#include "train/network.h"
#include "train/samples.h"

/* A head and its state under Adam. */
typedef struct Learner {
    FloatHead head, gradient, mean, square;
    int batched;
    int steps;
} Learner;

/* All that training has to remember. It starts zeroed. */
typedef struct Fit {
    FloatTrunk trunks[LARGE_TRUNKS + 1]; /* the small one is last */
    Learner small[LAST_SMALL_HEAD - FIRST_HEAD + 1];
    Learner large[LAST_HEAD - FIRST_HEAD + 1];
    int most_empties; /* that have a head so far */
    uint64_t cycles_done;
} Fit;

void fit_from_nothing(Fit *fit, uint64_t seed);
void fit_from_weights(Fit *fit, const Weights *weights);

/* Adds heads up to that many empties, and trunks for them, as copies of those below. */
void fit_extend(Fit *fit, int most_empties);

/* One pass over the samples. `pace` scales the steps. */
void fit_samples(Fit *fit, const Trainer *trainer, const Sample *samples, size_t count, float pace);

void fit_to_weights(const Fit *fit, Weights *weights);

#endif
