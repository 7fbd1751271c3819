/* Cut nodes with the outcome and the cost of every move: what the scorer learns from, and the
 * measure of how far any order is from the best one. */
#ifndef OUTFLANK_TRAIN_TRIALS_H
#define OUTFLANK_TRAIN_TRIALS_H

#include "train/roots.h"

enum {
    FIRST_TRIAL_EMPTIES = 5,
    LAST_TRIAL_EMPTIES = LAST_REPLY_TABLE,
    TRIAL_GROUP = 128 /* trials that share proof trees, and so are held out together */
};

typedef struct TriedMove {
    uint16_t nodes;
    uint8_t square;
    bool cuts;
} TriedMove;

typedef struct Trial {
    Board board;
    int alpha;
    int count;
    TriedMove moves[LAST_TRIAL_EMPTIES]; /* no more moves than empties */
} Trial;

typedef struct Trials {
    const Roots *roots;
    const Weights *guide; /* chooses the trees, and orders the searches that give the costs */
    size_t count;         /* in whole groups */
    Trial *trials;
} Trials;

/* What the scorer makes of a move, with the replies where it has a table for them. */
int scorer_sort_key(const TrainerThread *thread, const Scorer *scorer, Board board, int square);

/* Fills the trials from the nodes of whole proof trees, so that a bushy tree weighs as much as it
 * does in a search. False if interrupted. */
bool run_trials(const Trainer *trainer, Trials *trials, uint64_t seed);

#endif
