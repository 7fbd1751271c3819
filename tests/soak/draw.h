/* The random choices of a round. */
#ifndef OUTFLANK_TESTS_SOAK_DRAW_H
#define OUTFLANK_TESTS_SOAK_DRAW_H

#include "base/random.h"
#include "board/board.h"
#include "outflank/solve.h"

static inline bool one_in(Random *random, int odds) {
    return random_below(random, odds) == 0;
}

/* From `lowest` to `highest`, both included. */
static inline int draw_between(Random *random, int lowest, int highest) {
    return lowest + random_below(random, highest - lowest + 1);
}

/* A solver for positions of that size, and a description of it in `text`, of LOG_LINE bytes. */
outflank_solver *draw_solver(Random *random, int empties, int most_threads, char *text);

/* From a game, scattered, or lopsided. */
Board draw_board(Random *random, int empties);

/* The board or one a few moves on, perhaps turned, so that calls meet each other's entries. */
Board draw_relative(Random *random, Board board);

/* Flags, and a window that is often near the score. */
outflank_request draw_request(Random *random, int score);

#endif
