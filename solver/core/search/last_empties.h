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

/* A square to try. Whether it is legal is hard to predict, and a wrong prediction is found out
 * sooner if its flips are already known. So where flips are cheap, a node finds them all first. */
typedef struct Candidate {
    Empty square;
    Discs flips; /* only with EAGER_FLIPS */
} Candidate;

ALWAYS_INLINE Candidate candidate(Discs own, Discs other, Empty square) {
    Discs flips = EAGER_FLIPS ? discs_flips(own, other, square) : discs_of(0);
    COMPUTE_NOW(discs_bits(flips));
    return (Candidate){square, flips};
}

/* Where flips are costly, a square that touches no opposing disc is ruled out without them. */
ALWAYS_INLINE Discs candidate_flips(Discs own, Discs other, Candidate move) {
    if (EAGER_FLIPS)
        return move.flips;
    return discs_bits(other) & move.square->neighbours ? discs_flips(own, other, move.square)
                                                       : discs_of(0);
}

/* Plays the candidate if it is legal, and returns from the enclosing function on a cutoff. */
#define TRY_MOVE(solve_rest, move, ...)                                                            \
    do {                                                                                           \
        Discs flips = candidate_flips(own, other, move);                                           \
        if (!discs_none(flips)) {                                                                  \
            *nodes += 1;                                                                           \
            int score = -solve_rest(nodes, discs_xor(other, flips),                                \
                                    discs_played(own, (move).square, flips), -alpha, __VA_ARGS__); \
            if (score > alpha)                                                                     \
                return score;                                                                      \
            best = max_int(best, score);                                                           \
        }                                                                                          \
    } while (0)

/* Each try_N gives the best score over the mover's moves, or NO_SCORE if there is none. */
ALWAYS_INLINE int try_2(uint64_t *nodes, Discs own, Discs other, int alpha, Empty a, Empty b) {
    Candidate at_a = candidate(own, other, a);
    Candidate at_b = candidate(own, other, b);
    int best = NO_SCORE;
    TRY_MOVE(solve_1, at_a, b);
    TRY_MOVE(solve_1, at_b, a);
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
    Candidate at_a = candidate(own, other, a);
    Candidate at_b = candidate(own, other, b);
    Candidate at_c = candidate(own, other, c);
    int best = NO_SCORE;
    TRY_MOVE(solve_2, at_a, b, c);
    TRY_MOVE(solve_2, at_b, a, c);
    TRY_MOVE(solve_2, at_c, a, b);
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
    Candidate at_a = candidate(own, other, a);
    Candidate at_b = candidate(own, other, b);
    Candidate at_c = candidate(own, other, c);
    Candidate at_d = candidate(own, other, d);
    int best = NO_SCORE;
    TRY_MOVE(solve_3, at_a, b, c, d);
    TRY_MOVE(solve_3, at_b, a, c, d);
    TRY_MOVE(solve_3, at_c, d, a, b);
    TRY_MOVE(solve_3, at_d, c, a, b);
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
