/* The games from which training positions descend. */
#ifndef OUTFLANK_TRAIN_ROOTS_H
#define OUTFLANK_TRAIN_ROOTS_H

#include "frame/arguments.h"
#include "train/trainer.h"

/* A game is of use if it covers these. */
enum { FEWEST_ROOT_EMPTIES = 20, MOST_ROOT_EMPTIES = 38 };

typedef struct Game {
    Board start;
    uint8_t count;
    uint8_t squares[63]; /* passes are left out */
} Game;

typedef struct Roots {
    Game *games;
    size_t count;
} Roots;

/* Reads the games of use, but for those that pass through a position of the file `excluded` (which
 * may be null) in any symmetry. False after a failure, which is reported. */
bool roots_read(Roots *roots, Arguments files, const char *excluded);

/* Replaces the games with `count` from self-play. False if interrupted. */
bool roots_play(Roots *roots, const Trainer *trainer, const Weights *guide, uint64_t seed,
                size_t count);

/* The game's position of that many empties, or the nearest that it has. The mover has a move unless
 * the game is over. */
Board game_position(const TrainerThread *thread, const Game *game, int empties);

#endif
