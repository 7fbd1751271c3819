/* The last four empty squares: no move generation, no tables, and a function for each number
 * of empties, inlined into the one above it. A square is tried by flipping; no flips means no move.
 */
#ifndef OUTFLANK_SEARCH_LAST_EMPTIES_H
#define OUTFLANK_SEARCH_LAST_EMPTIES_H

#include "kernels/kernels.h"

typedef const Square *Empty;

/* One lookup counts both sides' flips, so who can move needs no branch. */
ALWAYS_INLINE int solve_1(uint64_t *nodes, Discs own, Discs other, int alpha, Empty square) {
    (void)other;
    (void)alpha; /* the score is exact */
    int with_square = 2 * count_bits(discs_bits(own)) - 62;
    unsigned flips = last_flips(own, square);
    if (UNLIKELY(flips == 0))
        return with_square > 0 ? with_square : with_square - 2;
    int gained = (int)(flips & 255);
    int lost = (int)(flips >> 8) + 1; /* the square too */
    int passes = gained == 0;
    *nodes += 1 + passes;
    return with_square + 2 * (gained - (lost & -passes));
}

/* Plays `square` if it is legal, and returns from the enclosing function on a cutoff. */
#define TRY_SQUARE(solve_rest, square, ...)                                                 \
    do {                                                                                    \
        Discs flips = discs_flips(own, other, square);                                      \
        if (!discs_none(flips)) {                                                           \
            *nodes += 1;                                                                    \
            int score = -solve_rest(nodes, discs_xor(other, flips),                         \
                                    discs_played(own, square, flips), -alpha, __VA_ARGS__); \
            if (score > alpha)                                                              \
                return score;                                                               \
            best = max_int(best, score);                                                    \
        }                                                                                   \
    } while (0)

/* A legal move touches an opposing disc, which is much quicker to test than its flips. */
ALWAYS_INLINE bool touches(Discs discs, Empty square) {
    return (discs_bits(discs) & square->neighbours) != 0;
}

/* Each try_N gives the best score over the mover's moves, or NO_SCORE if there is none. */
ALWAYS_INLINE int try_2(uint64_t *nodes, Discs own, Discs other, int alpha, Empty a, Empty b) {
    int best = NO_SCORE;
    TRY_SQUARE(solve_1, a, b);
    TRY_SQUARE(solve_1, b, a);
    return best;
}

/* The score when the mover must pass. `opponent_best` is NO_SCORE if the opponent must too. */
ALWAYS_INLINE int after_pass(uint64_t *nodes, Discs own, int empties, int opponent_best) {
    if (UNLIKELY(opponent_best == NO_SCORE))
        return final_score(count_bits(discs_bits(own)), empties);
    *nodes += 1;
    return -opponent_best;
}

ALWAYS_INLINE int solve_2(uint64_t *nodes, Discs own, Discs other, int alpha, Empty a, Empty b) {
    int best = try_2(nodes, own, other, alpha, a, b);
    return best != NO_SCORE ? best
                            : after_pass(nodes, own, 2, try_2(nodes, other, own, -alpha, a, b));
}

NEVER_INLINE int try_3(uint64_t *nodes, Discs own, Discs other, int alpha, Empty a, Empty b,
                       Empty c) {
    int best = NO_SCORE;
    if (touches(other, a))
        TRY_SQUARE(solve_2, a, b, c);
    if (touches(other, b))
        TRY_SQUARE(solve_2, b, a, c);
    if (touches(other, c))
        TRY_SQUARE(solve_2, c, a, b);
    return best;
}

ALWAYS_INLINE int solve_3(uint64_t *nodes, Discs own, Discs other, int alpha, Empty a, Empty b,
                          Empty c) {
    int best = try_3(nodes, own, other, alpha, a, b, c);
    return best != NO_SCORE ? best
                            : after_pass(nodes, own, 3, try_3(nodes, other, own, -alpha, a, b, c));
}

ALWAYS_INLINE Empty take_empty(Bits *empty, Bits preferred) {
    int square = first_bit(*empty & preferred);
    *empty ^= bit(square);
    return &square_tables[square];
}

/* Parity ordering: squares alone in their quadrant come first. Two that share a quadrant are kept
 * side by side, so that after one is played, the other comes first in the next position. */
NEVER_INLINE int try_4(uint64_t *nodes, Discs own, Discs other, int alpha, Bits empty) {
    Bits odd = odd_quadrants(empty);
    Bits front = odd | (quadrant_of(first_bit(empty)) & (0 - (Bits)(odd == 0)));
    Empty a = take_empty(&empty, front);
    Empty b = take_empty(&empty, front);
    Empty c = &square_tables[take_bit(&empty)];
    Empty d = &square_tables[first_bit(empty)];
    int best = NO_SCORE;
    if (touches(other, a))
        TRY_SQUARE(solve_3, a, b, c, d);
    if (touches(other, b))
        TRY_SQUARE(solve_3, b, a, c, d);
    if (touches(other, c))
        TRY_SQUARE(solve_3, c, d, a, b);
    if (touches(other, d))
        TRY_SQUARE(solve_3, d, c, a, b);
    return best;
}

ALWAYS_INLINE int solve_4(uint64_t *nodes, Discs own, Discs other, int alpha, Bits empty) {
    int best = try_4(nodes, own, other, alpha, empty);
    return best != NO_SCORE ? best
                            : after_pass(nodes, own, 4, try_4(nodes, other, own, -alpha, empty));
}

/* For any position of at most four empties. */
NEVER_INLINE int solve_last_empties(uint64_t *nodes, Board board, int alpha) {
    Discs own = discs_of(board.own);
    Discs other = discs_of(board.other);
    Bits empty = board_empty_squares(board);
    if (count_bits(empty) == 4)
        return solve_4(nodes, own, other, alpha, empty);
    if (!empty)
        return board_final_score(board);
    Empty a = &square_tables[take_bit(&empty)];
    if (!empty)
        return solve_1(nodes, own, other, alpha, a);
    Empty b = &square_tables[take_bit(&empty)];
    return empty ? solve_3(nodes, own, other, alpha, a, b, &square_tables[first_bit(empty)])
                 : solve_2(nodes, own, other, alpha, a, b);
}

#endif
