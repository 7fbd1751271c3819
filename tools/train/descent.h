/* A random path down a proof tree. Real trees are full of lopsided positions that no good game
 * reaches, so training positions are drawn from such paths. */
#ifndef OUTFLANK_TRAIN_DESCENT_H
#define OUTFLANK_TRAIN_DESCENT_H

#include "train/roots.h"

typedef struct Descent {
    const Bench *bench;
    const Weights *guide;
    Random *random;
    Board board;
    int alpha;
} Descent;

/* Starts at a game position with more than `empties` empties. Set the first three fields first. */
void descent_begin(Descent *descent, const Roots *roots, int empties);

/* Goes down to that many empties and a side that can move. False if the game ends first. */
bool descent_continue(Descent *descent, int empties);

/* Whether the guide expects the position to get above its alpha. */
bool descent_cuts(const Descent *descent);

/* How promising a child is for getting its parent above `alpha`; lower is better. */
int child_rank(const Bench *bench, const Weights *weights, Board child, int alpha);

/* An odd number of discs, spread as the margins are by which the nodes of a tree succeed. */
int random_margin(Random *random);

#endif
