/* The evaluator's inputs: groups of squares, each read as a number in base 3.
 *
 * Every shape is laid on the board four times, turned towards each corner, and the four share
 * one table. A disc shape reads a square as empty, ours or theirs. An access shape reads it as
 * taken, empty, or a legal move, once for each side. The extra lines are disc shapes with no table:
 * they serve squares.h alone. make_patterns.c draws the shapes. */
#ifndef OUTFLANK_ORDER_PATTERNS_H
#define OUTFLANK_ORDER_PATTERNS_H

#include "board/board.h"

enum {
    TURNS = 4,
    DISC_SHAPES = 8,
    ACCESS_SHAPES = 2,
    SHAPES = DISC_SHAPES + 2 * ACCESS_SHAPES,
    PATTERNS = SHAPES * TURNS, /* pattern TURNS * shape + turn */
    EXTRA_LINES = 4,
    NO_LINE = PATTERNS + EXTRA_LINES * TURNS, /* a number that is always 0 */
    NUMBERS = NO_LINE + 1,
    COUNTS = 24 /* move counts from here up share a row */
};

/* Where each table starts among the rows of a trunk. */
enum {
    SEVEN_SQUARES = 2187,
    EIGHT_SQUARES = 6561,
    NINE_SQUARES = 19683,
    CORNER_ROWS = 0,
    EDGE_ROWS = CORNER_ROWS + NINE_SQUARES,
    BLOCK_ROWS = EDGE_ROWS + EIGHT_SQUARES,
    SECOND_LINE_ROWS = BLOCK_ROWS + EIGHT_SQUARES,
    THIRD_LINE_ROWS = SECOND_LINE_ROWS + EIGHT_SQUARES,
    DIAGONAL_ROWS = THIRD_LINE_ROWS + EIGHT_SQUARES,
    OFF_DIAGONAL_ROWS = DIAGONAL_ROWS + EIGHT_SQUARES,
    OWN_ACCESS_ROWS = OFF_DIAGONAL_ROWS + SEVEN_SQUARES,
    OTHER_ACCESS_ROWS = OWN_ACCESS_ROWS + NINE_SQUARES + EIGHT_SQUARES,
    MOBILITY_ROWS = OTHER_ACCESS_ROWS + NINE_SQUARES + EIGHT_SQUARES,
    TRUNK_ROWS = MOBILITY_ROWS + 2 * COUNTS
};

ALWAYS_INLINE int first_row(int shape) {
    static const int rows[SHAPES] = {CORNER_ROWS,       EDGE_ROWS,
                                     BLOCK_ROWS,        BLOCK_ROWS,
                                     SECOND_LINE_ROWS,  THIRD_LINE_ROWS,
                                     DIAGONAL_ROWS,     OFF_DIAGONAL_ROWS,
                                     OWN_ACCESS_ROWS,   OWN_ACCESS_ROWS + NINE_SQUARES,
                                     OTHER_ACCESS_ROWS, OTHER_ACCESS_ROWS + NINE_SQUARES};
    return rows[shape];
}

/* Side 0 is the mover. */
ALWAYS_INLINE int mobility_row(int side, Bits moves) {
    return MOBILITY_ROWS + side * COUNTS + min_int(count_bits(moves), COUNTS - 1);
}

/* What the squares of one board row add to each pattern's number, by that row's byte. */
typedef struct Digits {
    _Alignas(CACHE_LINE) int16_t discs[256][DISC_SHAPES * TURNS];
    int16_t access[256][ACCESS_SHAPES * TURNS];
    int16_t extra_lines[256][EXTRA_LINES * TURNS];
} Digits;

extern const Digits row_digits[8];

#endif
