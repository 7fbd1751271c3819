/* Seeded boards with the features that break solvers. The centre is always taken, as in a game,
 * since a right solver may rely on that. */
#ifndef OUTFLANK_TESTING_BOARDS_H
#define OUTFLANK_TESTING_BOARDS_H

#include "base/random.h"
#include "board/moves.h"

#define CENTRE ((Bits)0x0000001818000000)

/* Directions d and d + 4 are opposite. */
enum { DIRECTIONS = 8 };

/* From one square's number to the next. */
int direction_step(int direction);

/* The next square, or -1 past the edge. */
int step_from(int square, int direction);

static inline bool random_chance(Random *random, int percent) {
    return random_below(random, 100) < percent;
}

/* The board with the mover's or the other's discs on those squares. */
static inline Board with_own(Board board, Bits squares) {
    return (Board){board.own | squares, board.other & ~squares};
}

static inline Board with_other(Board board, Bits squares) {
    return (Board){board.own & ~squares, board.other | squares};
}

/* The same with the discs on those squares turned over. */
static inline Board with_turned(Board board, Bits squares) {
    squares &= ~board_empty_squares(board);
    return (Board){board.own ^ squares, board.other ^ squares};
}

/* That many squares: scattered, in a few regions, or along the edges. */
Bits draw_empties(Random *random, int count, Bits avoided);

/* Each other square is the mover's with that chance. */
Board scattered_board(Random *random, Bits empty, int percent);

/* Solid patches of each colour, so that many discs are stable or nearly so. */
Board patchy_board(Random *random, Bits empty, int percent);

/* After random moves from the start. */
Board played_board(Random *random, int empties);

/* Turns discs over until the mover can play on none of those squares. */
Board without_moves(Board board, Bits squares);

/* A finished game, with the mover's lead in discs as near to `lead` as it can get. */
Board finished_board(Random *random, Bits empty, int lead);

/* Takes back a move that could have led here, and returns it; NO_MOVE if it finds none. */
int take_back(Random *random, Board *board);

/* The nodes of the whole game tree, or a number above `limit`. */
int tree_size(Board board, int limit);

#endif
