/* One name for the symmetric forms of a board. */
#ifndef OUTFLANK_PERFT_CANONICAL_H
#define OUTFLANK_PERFT_CANONICAL_H

#include "board/symmetry.h"

/* Indexed as in bits_symmetry, but sharing the work. */
ALWAYS_INLINE void all_symmetries(Bits bits, Bits forms[SYMMETRIES]) {
    forms[0] = bits;
    forms[1] = mirror_columns(bits);
    forms[4] = transpose(bits);
    forms[6] = mirror_columns(forms[4]);
    forms[2] = mirror_rows(forms[0]);
    forms[3] = mirror_rows(forms[1]);
    forms[5] = mirror_rows(forms[4]);
    forms[7] = mirror_rows(forms[6]);
}

ALWAYS_INLINE bool board_less(Board a, Board b) {
    return a.own < b.own || (a.own == b.own && a.other < b.other);
}

/* The least of the eight forms. */
ALWAYS_INLINE Board board_canonical(Board board) {
    Bits own[SYMMETRIES];
    Bits other[SYMMETRIES];
    all_symmetries(board.own, own);
    all_symmetries(board.other, other);
    /* Two minima in turn need no branch, as comparing whole boards would. */
    Board least = {own[0], ~(Bits)0};
    UNROLLED
    for (int i = 1; i < SYMMETRIES; i++)
        least.own = own[i] < least.own ? own[i] : least.own;
    UNROLLED
    for (int i = 0; i < SYMMETRIES; i++) {
        Bits candidate = other[i] | (0 - (Bits)(own[i] != least.own));
        least.other = candidate < least.other ? candidate : least.other;
    }
    return least;
}

#endif
