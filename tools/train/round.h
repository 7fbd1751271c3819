/* One round of training: the scorer, then the evaluator. */
#ifndef OUTFLANK_TRAIN_ROUND_H
#define OUTFLANK_TRAIN_ROUND_H

#include "train/roots.h"
#include "train/work_folder.h"

/* What a round trains. One model alone leaves the other as it is. */
typedef enum Models { BOTH_MODELS, SCORER_ONLY, EVALUATOR_ONLY } Models;

typedef struct Round {
    const Trainer *trainer;
    const WorkFolder *folder;
    const Roots *roots;
    int number;
    uint64_t seed;
    size_t samples;    /* for each number of empties, on average */
    int scorer_epochs; /* each shows every trial in another of its symmetries */
    int epochs;        /* of the evaluator, each over fresh samples */
    bool afresh;       /* the evaluator starts from nothing */
    Models models;
} Round;

/* Trains `weights` further. False if interrupted, or after a failure, which is reported. */
bool train_round(const Round *round, Weights *weights);

#endif
