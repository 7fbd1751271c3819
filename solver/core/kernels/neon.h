/* The kernels in NEON, for AArch64. kernels.h describes them.
 *
 * The second lane holds the discs with their bits reversed, which is the board turned half round.
 * Going up in that lane is going down on the board, so carries and left shifts serve all eight
 * directions. */
#ifndef OUTFLANK_KERNELS_NEON_H
#define OUTFLANK_KERNELS_NEON_H

#include <arm_neon.h>

#include "kernels/tables.h"

typedef uint64x2_t Discs;

enum { EAGER_FLIPS = false };

/* Adds to each lane the squares of the other one. */
ALWAYS_INLINE Discs merge_turned(uint64x2_t parts) {
    uint8x16_t bytes = vrev64q_u8(vrbitq_u8(vreinterpretq_u8_u64(parts)));
    return vorrq_u64(parts, vreinterpretq_u64_u8(vextq_u8(bytes, bytes, 8)));
}

ALWAYS_INLINE Discs discs_of(Bits bits) {
    uint8x8_t bytes = vcreate_u8(bits);
    return vreinterpretq_u64_u8(vcombine_u8(bytes, vrev64_u8(vrbit_u8(bytes))));
}

ALWAYS_INLINE Bits discs_bits(Discs discs) {
    return vgetq_lane_u64(discs, 0);
}

ALWAYS_INLINE Discs discs_xor(Discs a, Discs b) {
    return veorq_u64(a, b);
}

ALWAYS_INLINE bool discs_none(Discs discs) {
    return discs_bits(discs) == 0;
}

ALWAYS_INLINE uint64x2_t step_up(uint64x2_t squares, int step) {
    return vshlq_u64(squares, vdupq_n_s64(step));
}

/* Adds the squares of `through` that lie a step above one of `from`. */
ALWAYS_INLINE uint64x2_t grow(uint64x2_t from, uint64x2_t through, int step) {
    return vorrq_u64(from, vandq_u64(through, step_up(from, step)));
}

ALWAYS_INLINE uint64x2_t ends_of_runs(Discs own, uint64x2_t through, int step) {
    uint64x2_t pairs = vandq_u64(through, step_up(through, step));
    uint64x2_t runs = vandq_u64(through, step_up(own, step));
    return step_up(grow(grow(grow(runs, through, step), pairs, 2 * step), pairs, 2 * step), step);
}

ALWAYS_INLINE Bits discs_moves(Discs own, Discs other) {
    uint64x2_t inner = vandq_u64(other, vdupq_n_u64(INNER_COLUMNS));
    /* Along a row, an addition carries through the whole run. */
    uint64x2_t ends = vaddq_u64(inner, vandq_u64(inner, step_up(own, 1)));
    ends = vorrq_u64(vorrq_u64(ends, ends_of_runs(own, other, 8)),
                     vorrq_u64(ends_of_runs(own, inner, 9), ends_of_runs(own, inner, 7)));
    return discs_bits(merge_turned(vbicq_u64(ends, vorrq_u64(own, other))));
}

/* The squares below the first one of the ray that is not the opponent's, if that one is ours. The
 * subtraction saturates, so an open run gives none. */
ALWAYS_INLINE uint64x2_t below_own_end(Discs own, Discs other, uint64x2_t ray) {
    uint64x2_t one = vdupq_n_u64(1);
    uint64x2_t below_stop = vsubq_u64(vbicq_u64(ray, other), one);
    return vqsubq_u64(vbicq_u64(vandq_u64(own, ray), below_stop), one);
}

/* Along two of the four lines, whose rays share no square. */
ALWAYS_INLINE uint64x2_t flips_of_two(Discs own, Discs other, const Square *square,
                                      int first_line) {
    uint64x2_t straight = vld1q_u64(&square->up[first_line]);
    uint64x2_t turned = vld1q_u64(&square_tables[63 - first_bit(square->alone)].up[first_line]);
    uint64x2_t first = vzip1q_u64(straight, turned);
    uint64x2_t second = vzip2q_u64(straight, turned);
    return vbslq_u64(first, below_own_end(own, other, first),
                     vandq_u64(second, below_own_end(own, other, second)));
}

ALWAYS_INLINE Discs discs_flips(Discs own, Discs other, const Square *square) {
    return merge_turned(
        vorrq_u64(flips_of_two(own, other, square, 0), flips_of_two(own, other, square, 2)));
}

/* For two lines, each place's own bit where the mover holds it. */
ALWAYS_INLINE uint8x16_t places_held(Discs own, const Square *square, int first_line) {
    uint8x16_t bytes = vqtbl1q_u8(vreinterpretq_u8_u64(own), vld1q_u8(square->shuffle[first_line]));
    uint8x16_t held = vtstq_u8(bytes, vld1q_u8(square->places[first_line]));
    return vandq_u8(held, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
}

ALWAYS_INLINE unsigned last_flips(Discs own, const Square *square) {
    uint8x16_t sums = vpaddq_u8(places_held(own, square, 0), places_held(own, square, 2));
    sums = vpaddq_u8(sums, sums);
    return count_last_flips(square,
                            ~vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0));
}

/* `inside` holds the squares where a step can land. */
ALWAYS_INLINE Bits full_along(Discs empty, Bits inside, int step) {
    UNROLLED
    for (int distance = step; distance <= 4 * step; distance *= 2) {
        empty = grow(empty, vdupq_n_u64(inside), distance);
        inside &= inside << distance;
    }
    return ~discs_bits(merge_turned(empty));
}

ALWAYS_INLINE void full_lines(Bits occupied, Bits full[4]) {
    Discs empty = discs_of(~occupied);
    full[0] = full_along(empty, ~COLUMN_A, 1);
    full[1] = full_along(empty, ~(Bits)0, 8);
    full[2] = full_along(empty, ~COLUMN_A, 9);
    full[3] = full_along(empty, ~COLUMN_H, 7);
}

#endif
