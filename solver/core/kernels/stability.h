/* Discs that can never be flipped. */
#ifndef OUTFLANK_KERNELS_STABILITY_H
#define OUTFLANK_KERNELS_STABILITY_H

#include "kernels/kernels.h"

ALWAYS_INLINE Bits stable_in_row(Board board, int shift) {
    return (Bits)stable_edge_discs[(board.own >> shift & 255) << 8 | (board.other >> shift & 255)]
           << shift;
}

ALWAYS_INLINE Bits column_a_as_byte(Bits bits) {
    return (bits & COLUMN_A) * 0x0102040810204080 >> 56;
}

/* Leaves out the first square, whose bit would carry; the rows find the corners. */
ALWAYS_INLINE Bits stable_in_column(Board board, int shift) {
    Bits stable = stable_edge_discs[column_a_as_byte(board.own >> shift) << 8 |
                                    column_a_as_byte(board.other >> shift)];
    return ((stable & 0xfe) * 0x0002040810204081 & COLUMN_A) << shift;
}

/* Some of the mover's stable discs: all those on the edges, and each inner disc whose four lines
 * are either full or lead at once to another stable disc of its colour. */
ALWAYS_INLINE Bits find_stable(Board board) {
    Bits full[4];
    full_lines(board.own | board.other, full);
    Bits inner = board.own & 0x007e7e7e7e7e7e00;
    Bits stable = stable_in_row(board, 0) | stable_in_row(board, 56) | stable_in_column(board, 0) |
                  stable_in_column(board, 7) | (inner & full[0] & full[1] & full[2] & full[3]);
    for (Bits known = 0; known != stable;) {
        known = stable;
        stable |= inner & (full[0] | known << 1 | known >> 1) &
                  (full[1] | known << 8 | known >> 8) & (full[2] | known << 9 | known >> 9) &
                  (full[3] | known << 7 | known >> 7);
    }
    return stable;
}

#endif
