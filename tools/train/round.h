/* One round of training: the scorer, then the evaluator stage by stage. */
#ifndef OUTFLANK_TRAIN_ROUND_H
#define OUTFLANK_TRAIN_ROUND_H

#include "train/roots.h"
#include "train/workshop.h"

/* What a round trains. One model alone starts from the guide, and leaves the other as it is. */
typedef enum Models { BOTH_MODELS, SCORER_ONLY, EVALUATOR_ONLY } Models;

typedef struct Round {
    const Lab *lab;
    const Workshop *workshop;
    const Roots *roots;
    const Weights *guide; /* chooses the positions: the last round's result, or all zero */
    int number;
    uint64_t seed;
    size_t stage_samples;
    int epochs; /* of the evaluator */
    Models models;
} Round;

/* Trains `weights`, printing the held-out error of each step that it has to run.
 * False if interrupted, or after a failure, which is reported. */
bool train_round(const Round *round, Weights *weights);

#endif
