/* Constant tables for the kernels. make_tables.c writes them at build time. */
#ifndef OUTFLANK_KERNELS_TABLES_H
#define OUTFLANK_KERNELS_TABLES_H

#include "board/board.h"

/* All that the kernels know of a square, behind one pointer. Lanes follow the steps 1, 8, 9 and 7.
 */
typedef struct Square {
    _Alignas(CACHE_LINE) Bits up[4]; /* the rays to higher squares */
    Bits down[4];
    /* With `shuffle` choosing the byte of the board to test, each bit of `places` stands for one
     * place of a line: its row is read by column, and the other lines by row. */
    uint8_t shuffle[4][8];
    uint8_t places[4][8];
    Bits alone;
    Bits neighbours;
    uint16_t last_flips[4]; /* where each line's entries start in last_flip_counts */
} Square;

extern const Square square_tables[64];

/* For the last move, by line and the places that the mover does not hold: the discs that the mover
 * would flip, plus 256 times those that the opponent would. Lines of one shape share entries. */
extern const uint16_t last_flip_counts[];

/* The sum over the four lines, whose places are the bytes of `not_held`. */
ALWAYS_INLINE unsigned count_last_flips(const Square *square, uint32_t not_held) {
    unsigned sum = 0;
    UNROLLED
    for (int lane = 0; lane < 4; lane++)
        sum += (last_flip_counts + square->last_flips[lane])[(not_held >> 8 * lane) & 255];
    return sum;
}

/* The discs of an edge that no play can flip, by 256 * own + other. */
extern const uint8_t stable_edge_discs[256 * 256];

#endif
