/* Grades the evaluator against exact scores and the nodes of real proofs, on fresh positions. */
#ifndef OUTFLANK_TRAIN_ACCURACY_H
#define OUTFLANK_TRAIN_ACCURACY_H

#include "train/roots.h"

/* Prints a row for each kind and size of position. The small sizes get `count` positions, and the
 * larger ones fewer. `round` only labels the rows. False if interrupted. */
bool grade_weights(const Trainer *trainer, const Weights *weights, const Roots *held_out,
                   uint64_t seed, size_t count, int round);

#endif
