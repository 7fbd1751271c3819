/* The checker's own rules of the game. Bit 8 * row + column of a word stands for a square. */
#ifndef OUTFLANK_VERIFY_RULES_H
#define OUTFLANK_VERIFY_RULES_H

#include <stdint.h>

#define RULE static inline __attribute__((always_inline))

#define COLUMNS_B_TO_G 0x7e7e7e7e7e7e7e7eULL
#define ROWS_2_TO_7 0x00ffffffffffff00ULL
#define FOUR_CORNERS 0x8100000000000081ULL

/* The builtin would be a call, where the CPU is not known to have the instruction. */
RULE int count_discs(uint64_t discs) {
    discs -= discs >> 1 & 0x5555555555555555;
    discs = (discs & 0x3333333333333333) + (discs >> 2 & 0x3333333333333333);
    return (int)(((discs + (discs >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

RULE int score_at_end(uint64_t own, uint64_t other) {
    int lead = count_discs(own) - count_discs(other);
    int empties = count_discs(~(own | other));
    return lead == 0 ? 0 : lead > 0 ? lead + empties : lead - empties;
}

/* A step of 1 is along a row, 8 along a column, and 7 and 9 along the diagonals. These are the
 * squares with a neighbour on both sides: no others can be flipped that way, and leaving those out
 * keeps a run from wrapping. */
RULE uint64_t inner_squares(int step) {
    return (step == 8 ? ~0ULL : COLUMNS_B_TO_G) & (step == 1 ? ~0ULL : ROWS_2_TO_7);
}

/* The unbroken runs of `through`, of up to six squares, that start next to a square of `from`. */
RULE uint64_t runs_up(uint64_t from, uint64_t through, int step) {
    uint64_t pairs = through & through << step;
    uint64_t run = through & from << step;
    run |= through & run << step;
    run |= pairs & run << 2 * step;
    return run | (pairs & run << 2 * step);
}

RULE uint64_t runs_down(uint64_t from, uint64_t through, int step) {
    uint64_t pairs = through & through >> step;
    uint64_t run = through & from >> step;
    run |= through & run >> step;
    run |= pairs & run >> 2 * step;
    return run | (pairs & run >> 2 * step);
}

RULE uint64_t beyond_runs(uint64_t own, uint64_t other, int step) {
    other &= inner_squares(step);
    return runs_up(own, other, step) << step | runs_down(own, other, step) >> step;
}

RULE uint64_t legal_moves(uint64_t own, uint64_t other) {
    return (beyond_runs(own, other, 1) | beyond_runs(own, other, 7) | beyond_runs(own, other, 8) |
            beyond_runs(own, other, 9)) &
           ~(own | other);
}

/* On each ray from the move, the first square that cannot be flipped must hold an own disc. The
 * rays are given as from a1, and as from h8. */
RULE uint64_t flips_along(uint64_t own, uint64_t other, int square, int step, uint64_t from_a1,
                          uint64_t from_h8) {
    uint64_t stops = ~(other & inner_squares(step));
    uint64_t up = from_a1 << square;
    uint64_t down = from_h8 >> (63 - square);
    uint64_t first = up & stops & -(up & stops);
    uint64_t last = 1ULL << (63 - __builtin_clzll((down & stops) | 1));
    return (up & (first - 1) & -(uint64_t)((first & own) != 0)) |
           (down & -(last << 1) & -(uint64_t)((last & down & own) != 0));
}

RULE uint64_t flipped_by(uint64_t own, uint64_t other, int square) {
    return flips_along(own, other, square, 1, 0x00000000000000fe, 0x7f00000000000000) |
           flips_along(own, other, square, 7, 0x0002040810204080, 0x0102040810204000) |
           flips_along(own, other, square, 8, 0x0101010101010100, 0x0080808080808080) |
           flips_along(own, other, square, 9, 0x8040201008040200, 0x0040201008040201);
}

/* A disc cannot be flipped along a line if it is at an end of it, or if no square of it is empty.
 */
RULE uint64_t safe_along(uint64_t empty, int step) {
    uint64_t inner = inner_squares(step);
    return ~(runs_up(empty, inner, step) | runs_down(empty, inner, step));
}

/* Some discs that can never be flipped: along each line they are safe, or next to such a disc of
 * their own colour. */
static inline uint64_t stable_discs(uint64_t discs, uint64_t empty) {
    uint64_t safe[] = {safe_along(empty, 1), safe_along(empty, 7), safe_along(empty, 8),
                       safe_along(empty, 9)};
    uint64_t stable = 0;
    for (uint64_t known = 1; known != stable;) {
        known = stable;
        stable = discs & (safe[0] | known << 1 | known >> 1) & (safe[1] | known << 7 | known >> 7) &
                 (safe[2] | known << 8 | known >> 8) & (safe[3] | known << 9 | known >> 9);
    }
    return stable;
}

/* The most that the side with `own` can score. */
static inline int stability_ceiling(uint64_t own, uint64_t other) {
    return 64 - 2 * count_discs(stable_discs(other, ~(own | other)));
}

#endif
