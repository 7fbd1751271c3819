/* The eight symmetries of the board. */
#ifndef OUTFLANK_BOARD_SYMMETRY_H
#define OUTFLANK_BOARD_SYMMETRY_H

#include "board/board.h"

enum { SYMMETRIES = 8 };

/* Exchanges the bits of `mask` with those `distance` above them. */
ALWAYS_INLINE Bits swap_bits(Bits bits, Bits mask, int distance) {
    Bits differing = (bits ^ bits >> distance) & mask;
    return bits ^ differing ^ differing << distance;
}

ALWAYS_INLINE Bits mirror_rows(Bits bits) {
    bits = (bits >> 8 & 0x00ff00ff00ff00ff) | (bits & 0x00ff00ff00ff00ff) << 8;
    bits = (bits >> 16 & 0x0000ffff0000ffff) | (bits & 0x0000ffff0000ffff) << 16;
    return bits >> 32 | bits << 32;
}

ALWAYS_INLINE Bits mirror_columns(Bits bits) {
    bits = swap_bits(bits, 0x5555555555555555, 1);
    bits = swap_bits(bits, 0x3333333333333333, 2);
    return swap_bits(bits, 0x0f0f0f0f0f0f0f0f, 4);
}

ALWAYS_INLINE Bits transpose(Bits bits) {
    bits = swap_bits(bits, 0x00aa00aa00aa00aa, 7);
    bits = swap_bits(bits, 0x0000cccc0000cccc, 14);
    return swap_bits(bits, 0x00000000f0f0f0f0, 28);
}

/* Symmetry 0 is the identity. */
static inline Bits bits_symmetry(Bits bits, int symmetry) {
    if (symmetry & 1)
        bits = mirror_columns(bits);
    if (symmetry & 2)
        bits = mirror_rows(bits);
    return symmetry & 4 ? transpose(bits) : bits;
}

static inline Board board_symmetry(Board board, int symmetry) {
    return (Board){bits_symmetry(board.own, symmetry), bits_symmetry(board.other, symmetry)};
}

/* Mirrors that are followed by a transposition change places when it is undone. */
static inline int inverse_symmetry(int symmetry) {
    return symmetry == 5 || symmetry == 6 ? 11 - symmetry : symmetry;
}

/* Anything but a square stays as it is. */
static inline int move_symmetry(int move, int symmetry) {
    return move < 64 ? first_bit(bits_symmetry(bit(move), symmetry)) : move;
}

/* The one that gives the least of the eight boards, by the mover's discs and then the others. */
static inline int canonical_symmetry(Board board) {
    int best = 0;
    Board least = board;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        Board image = board_symmetry(board, symmetry);
        if (image.own < least.own || (image.own == least.own && image.other < least.other)) {
            least = image;
            best = symmetry;
        }
    }
    return best;
}

/* Whether a symmetry turns one into the other. */
static inline bool boards_are_symmetric(Board one, Board other) {
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        if (board_equal(board_symmetry(one, symmetry), other))
            return true;
    return false;
}

#endif
