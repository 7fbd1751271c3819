/* Self-play by the evaluator, one move deep and with noise, so that the players make mistakes. */
#ifndef OUTFLANK_GENERATE_SELF_PLAY_H
#define OUTFLANK_GENERATE_SELF_PLAY_H

#include "base/random.h"
#include "search/evaluator.h"

/* In 1/DISC, by a search of that many plies. */
int minimax_value(Evaluator evaluator, Board board, int depth);

/* The move that looks best once up to `noise` discs are added to each value. There must be one. */
int noisy_move(Evaluator evaluator, Random *random, Board board, int noise);

/* As people set boards up: the discs in any colours, and half the time on any squares. */
Board scrambled_board(Board board, Random *random);

#endif
