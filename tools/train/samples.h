/* Labelled positions for the evaluator. The smallest are solved. The others are backed up from the
 * evaluations of their children, so what is exact at the end of the game works its way upwards. */
#ifndef OUTFLANK_TRAIN_SAMPLES_H
#define OUTFLANK_TRAIN_SAMPLES_H

#include "train/roots.h"

enum { LAST_SOLVED = 9, GROUP_SIZE = 256, NO_COST = -1 };

/* In the units of an Evaluation. */
typedef struct Sample {
    Board board;
    float value;
    float variance; /* of the true score around that value */
    int16_t alpha;
    int16_t costs[2];
} Sample;

typedef struct Labelling {
    const Roots *roots;
    int most_empties;
    Sample *samples;
} Labelling;

/* Fills `groups` groups of samples. False if interrupted. */
bool label_samples(const Trainer *trainer, const Weights *weights, Labelling *labelling,
                   uint64_t seed, size_t groups);

#endif
