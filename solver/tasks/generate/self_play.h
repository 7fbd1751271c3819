/* Games between two erring players, who look one move ahead. */
#ifndef OUTFLANK_GENERATE_SELF_PLAY_H
#define OUTFLANK_GENERATE_SELF_PLAY_H

#include "base/random.h"
#include "search/routines.h"

typedef struct Judge {
    const Routines *routines;
    const Weights *weights;
} Judge;

/* In 1/DISC, by a search of that many plies. */
int judged_value(Judge judge, Board board, int depth);

/* The move that looks best once up to `noise` discs are added to each value. There must be one. */
int erring_move(Judge judge, Random *random, Board board, int noise);

/* As people set boards up: the discs in any colours, and half the time on any squares. */
Board scrambled_board(Board board, Random *random);

#endif
