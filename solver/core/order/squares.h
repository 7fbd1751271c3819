/* The large evaluator's further inputs: each square that either side can play, seen with the four
 * lines through it and with what a move there does to the other side's replies. Patterns alone miss
 * most of this, and it is what decides both who runs out of moves and how wide a proof gets. */
#ifndef OUTFLANK_ORDER_SQUARES_H
#define OUTFLANK_ORDER_SQUARES_H

#include "order/patterns.h"

enum {
    LINES_TO_A_SQUARE = 4,
    ROWS_TO_A_SQUARE = LINES_TO_A_SQUARE + 2 * 2, /* a change and an outlook for each side */
    SQUARE_KINDS = 10,                            /* up to symmetry */
    SIX_SQUARES = 729,
    CHANGES = SQUARE_KINDS * 6 * 6 * 2,
    OUTLOOKS = 16 * 4 * 4 * 2
};

/* Where each table starts among the squares' rows. The first blank row stands for a move that is
 * not legal, and the others for diagonals too short to be read. */
enum {
    BLANK_ROWS = 0,
    CHANGE_ROWS = BLANK_ROWS + 1 + SQUARE_KINDS,
    OUTLOOK_ROWS = CHANGE_ROWS + 2 * CHANGES,
    LINE_ROWS = OUTLOOK_ROWS + 2 * OUTLOOKS,
    SQUARE_ROWS = LINE_ROWS + 2 * 8 * EIGHT_SQUARES + 6 * SIX_SQUARES
};

typedef struct SquareFacts {
    Bits neighbours;
    /* A line's row is its table's first plus the number of the pattern that lies along it. */
    int32_t first_rows[LINES_TO_A_SQUARE];
    uint8_t numbers[LINES_TO_A_SQUARE];
    uint8_t kind;
    uint8_t turn; /* of its quadrant's corner */
} SquareFacts;

extern const SquareFacts square_facts[64];

/* The replies that a move opens and closes. Side 0 is the mover. */
ALWAYS_INLINE int change_row(int side, int square, Bits before, Bits after) {
    Bits opened = after & ~before;
    int counts = min_int(count_bits(opened), 5) * 6 + min_int(count_bits(before & ~after), 5);
    return CHANGE_ROWS + side * CHANGES + (square_facts[square].kind * 36 + counts) * 2 +
           !!(opened & CORNERS);
}

/* The replies that it leaves, and who gets the squares around it. */
ALWAYS_INLINE int outlook_row(int side, int square, Bits empty, Bits after) {
    Bits near = square_facts[square].neighbours;
    int around = min_int(count_bits(empty & near), 3) * 4 + min_int(count_bits(after & near), 3);
    return OUTLOOK_ROWS + side * OUTLOOKS + (min_int(count_bits(after), 15) * 16 + around) * 2 +
           !!(after & CORNERS);
}

#endif
