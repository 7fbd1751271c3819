/* All the kernels but discs_moves, in plain C. kernels.h describes them. */
#ifndef OUTFLANK_KERNELS_SCALAR_H
#define OUTFLANK_KERNELS_SCALAR_H

#include "board/moves.h"
#include "kernels/tables.h"

typedef Bits Discs;

enum { EAGER_FLIPS = false };

ALWAYS_INLINE Discs discs_of(Bits bits) {
    return bits;
}

ALWAYS_INLINE Bits discs_bits(Discs discs) {
    return discs;
}

ALWAYS_INLINE Discs discs_xor(Discs a, Discs b) {
    return a ^ b;
}

ALWAYS_INLINE bool discs_none(Discs discs) {
    return discs == 0;
}

/* A run ends at the nearest square of its ray that is not the opponent's. */
ALWAYS_INLINE Bits line_flips(Bits own, Bits other, Bits up, Bits down) {
    Bits stops = up & ~other;
    Bits upper_end = stops & (0 - stops) & own;
    Bits lower_end = bit(last_bit((down & ~other) | 1)) & down & own;
    return ((upper_end - (upper_end != 0)) & up) | ((0 - 2 * lower_end) & down);
}

ALWAYS_INLINE Discs discs_flips(Discs own, Discs other, const Square *square) {
    return line_flips(own, other, square->up[0], square->down[0]) |
           line_flips(own, other, square->up[1], square->down[1]) |
           line_flips(own, other, square->up[2], square->down[2]) |
           line_flips(own, other, square->up[3], square->down[3]);
}

/* For a line with one square in a row. A carry marks each row that holds a disc, and a
 * multiplication gathers the marks. */
ALWAYS_INLINE uint32_t rows_held(Bits own, const Square *square, int lane) {
    Bits marks = (own & (square->up[lane] | square->down[lane])) + 0x7f7f7f7f7f7f7f7f;
    return (uint32_t)((marks & COLUMN_H) * 0x0002040810204081 >> 56) << 8 * lane;
}

ALWAYS_INLINE unsigned last_flips(Discs own, const Square *square) {
    uint32_t in_row = (uint32_t)(own >> 8 * square->shuffle[0][0]) & 255;
    return count_last_flips(square, ~(in_row | rows_held(own, square, 1) |
                                      rows_held(own, square, 2) | rows_held(own, square, 3)));
}

/* Spreads `squares` as far as they go by `step`; `inside` holds where one step can land. */
ALWAYS_INLINE Bits spread(Bits squares, Bits inside, int step) {
    squares |= inside & shift_bits(squares, step);
    inside &= shift_bits(inside, step);
    squares |= inside & shift_bits(squares, 2 * step);
    inside &= shift_bits(inside, 2 * step);
    return squares | (inside & shift_bits(squares, 4 * step));
}

ALWAYS_INLINE void full_lines(Bits occupied, Bits full[4]) {
    Bits empty = ~occupied;
    full[0] = ~(spread(empty, ~COLUMN_A, 1) | spread(empty, ~COLUMN_H, -1));
    full[1] = ~(spread(empty, ~(Bits)0, 8) | spread(empty, ~(Bits)0, -8));
    full[2] = ~(spread(empty, ~COLUMN_A, 9) | spread(empty, ~COLUMN_H, -9));
    full[3] = ~(spread(empty, ~COLUMN_H, 7) | spread(empty, ~COLUMN_A, -7));
}

#endif
