/* Labelled positions for the evaluator. A stage is a few numbers of empties. The first is labelled
 * exactly, and each later one by a short search that ends on the stages before it. */
#ifndef OUTFLANK_TRAIN_SAMPLES_H
#define OUTFLANK_TRAIN_SAMPLES_H

#include "train/roots.h"

enum { LAST_EXACT = 10, LABEL_DEPTH = 2, STAGES = 1 + (LAST_HEAD - LAST_EXACT) / LABEL_DEPTH };

/* Samples come in groups that share paths, so they are held out by the group. */
enum { GROUP_SIZE = 64 };

typedef struct Sample {
    Board board;
    int16_t value; /* in 1/DISC of a disc */
    int16_t cost;  /* log of the nodes that proved the score below `alpha`, in 1/NAT */
    int16_t alpha;
    int16_t has_cost;
} Sample;

static inline int stage_first_empties(int stage) {
    return stage == 0 ? FIRST_HEAD : LAST_EXACT + 1 + LABEL_DEPTH * (stage - 1);
}

static inline int stage_last_empties(int stage) {
    return stage_first_empties(stage + 1) - 1;
}

typedef struct Labelling {
    const Roots *roots;
    const Weights *guide;   /* chooses the paths */
    const Weights *weights; /* trained on the earlier stages */
    int stage;
    Sample *samples;
} Labelling;

/* Fills `groups` groups of samples. False if interrupted. */
bool label_samples(const Lab *lab, Labelling *labelling, uint64_t seed, size_t groups);

#endif
