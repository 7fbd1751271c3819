/* A set of positions up to symmetry, at 16 bytes a slot. */
#ifndef OUTFLANK_GENERATE_SEEN_H
#define OUTFLANK_GENERATE_SEEN_H

#include "board/board.h"

/* Starts as all zeros; free `slots` when done. */
typedef struct Seen {
    Board *slots; /* a board with no discs is a free one */
    size_t capacity, count;
} Seen;

/* Makes room for that many more. False if the memory is refused. */
bool seen_reserve(Seen *seen, size_t more);

/* Returns whether it is new. There must be room. */
bool seen_add(Seen *seen, Board board);

#endif
