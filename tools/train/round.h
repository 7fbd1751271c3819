/* One round of training: the scorer, then the evaluator stage by stage. */
#ifndef OUTFLANK_TRAIN_ROUND_H
#define OUTFLANK_TRAIN_ROUND_H

#include "train/roots.h"
#include "train/workshop.h"

typedef struct Round {
    const Lab *lab;
    const Workshop *workshop;
    const Roots *roots;
    const Weights *guide; /* chooses the positions: the last round's result, or all zero */
    int number;
    uint64_t seed;
    size_t stage_samples;
    int epochs; /* of the evaluator; 0 keeps the guide's */
} Round;

/* Trains `weights` from nothing, printing the held-out error of each step that it has to run.
 * False if interrupted, or after a failure, which is reported. */
bool train_round(const Round *round, Weights *weights);

#endif
