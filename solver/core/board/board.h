/* A position as the side to move sees it. */
#ifndef OUTFLANK_BOARD_BOARD_H
#define OUTFLANK_BOARD_BOARD_H

#include "base/bits.h"
#include "outflank/rules.h"

typedef struct Board {
    Bits own;
    Bits other;
} Board;

enum {
    PASS = OUTFLANK_PASS,
    NO_MOVE = OUTFLANK_NO_MOVE,
    MAX_SCORE = 64,
    NO_SCORE = -MAX_SCORE - 1,
    MAX_MOVES = 64 /* no smaller limit is proven for set-up positions */
};

#define COLUMN_A ((Bits)0x0101010101010101)
#define COLUMN_H ((Bits)0x8080808080808080)
#define INNER_COLUMNS ((Bits)0x7e7e7e7e7e7e7e7e)
#define CORNERS ((Bits)0x8100000000000081)

ALWAYS_INLINE Bits board_empty_squares(Board board) {
    return ~(board.own | board.other);
}

ALWAYS_INLINE int board_empties(Board board) {
    return count_bits(board_empty_squares(board));
}

ALWAYS_INLINE Bits neighbours_of(Bits set) {
    Bits beside = (set << 1 & ~COLUMN_A) | (set >> 1 & ~COLUMN_H);
    return beside | (beside | set) << 8 | (beside | set) >> 8;
}

ALWAYS_INLINE Bits quadrant_of(int square) {
    return (Bits)0x0f0f0f0f << (square & 36);
}

/* The quadrants with an odd number of empty squares, where the mover can hope for the last move. */
ALWAYS_INLINE Bits odd_quadrants(Bits empty) {
    empty ^= empty >> 16;
    empty ^= empty >> 8;
    empty ^= empty >> 2;
    empty ^= empty >> 1;
    return (empty & 0x0000001100000011) * 0x0f0f0f0f;
}

ALWAYS_INLINE bool board_equal(Board a, Board b) {
    return ((a.own ^ b.own) | (a.other ^ b.other)) == 0;
}

ALWAYS_INLINE Board board_after_pass(Board board) {
    return (Board){board.other, board.own};
}

ALWAYS_INLINE Board board_after_move(Board board, int square, Bits flips) {
    return (Board){board.other ^ flips, board.own ^ flips ^ bit(square)};
}

/* The score of a finished game, from the mover's disc count. Empty squares go to the winner. */
ALWAYS_INLINE int final_score(int own_discs, int empties) {
    int lead = 2 * own_discs + empties - 64;
    return lead + ((lead > 0) - (lead < 0)) * empties;
}

ALWAYS_INLINE int board_final_score(Board board) {
    return final_score(count_bits(board.own), board_empties(board));
}

/* The high bits are the well-mixed ones. Each step can be undone, which the cache relies on. */
ALWAYS_INLINE uint64_t board_hash(Board board) {
    uint64_t mixed = board.own * 0x9e3779b97f4a7c15;
    mixed = (mixed >> 32 | mixed << 32) + board.other;
    return (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9;
}

static inline Board board_of(const outflank_position *position) {
    return position->side == OUTFLANK_BLACK ? (Board){position->black, position->white}
                                            : (Board){position->white, position->black};
}

static inline outflank_position position_of(Board board, int side) {
    return side == OUTFLANK_BLACK ? (outflank_position){board.own, board.other, side}
                                  : (outflank_position){board.other, board.own, side};
}

#endif
