/* Fits the scorer, so that of any two moves the one that saves nodes comes first. */
#ifndef OUTFLANK_TRAIN_FIT_SCORER_H
#define OUTFLANK_TRAIN_FIT_SCORER_H

#include "train/trials.h"

/* Mean nodes to a cutoff on held-out trials, under each order. */
typedef struct OrderCosts {
    double fewest_replies;
    double scorer;
    double evaluator; /* the guide's */
    double cheapest;  /* the ceiling: the cheapest cutoff first, by hindsight */
} OrderCosts;

/* Learns from all the trials but the first few, and shuffles them. False if interrupted. */
bool fit_scorer(Scorer *scorer, const TrainerThread *thread, const Trials *trials, size_t epochs,
                uint64_t seed);

/* Over the trials of that many empties that fit_scorer left out. */
OrderCosts measure_orders(const Scorer *scorer, const TrainerThread *thread, const Trials *trials,
                          int empties);

#endif
