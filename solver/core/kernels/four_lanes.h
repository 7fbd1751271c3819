/* What the AVX2 and AVX-512 kernels share: all but moves and flips.
 *
 * A set of discs is repeated in four lanes, one for each of the steps 1, 8, 9 and 7, and stays in
 * that form from move to move. Nothing here uses PEXT, which is very slow on Zen 1 and 2. */
#ifndef OUTFLANK_KERNELS_FOUR_LANES_H
#define OUTFLANK_KERNELS_FOUR_LANES_H

#include <immintrin.h>

#include "kernels/tables.h"

typedef __m256i Discs;

enum { EAGER_FLIPS = true };

ALWAYS_INLINE __m256i lanes(Bits row, Bits column, Bits diagonal, Bits antidiagonal) {
    return _mm256_setr_epi64x((long long)row, (long long)column, (long long)diagonal,
                              (long long)antidiagonal);
}

ALWAYS_INLINE __m256i load_lanes(const void *aligned) {
    return _mm256_load_si256((const __m256i *)aligned);
}

ALWAYS_INLINE __m256i lane_steps(Bits count) {
    return lanes(count, 8 * count, 9 * count, 7 * count);
}

ALWAYS_INLINE Discs discs_of(Bits bits) {
    return _mm256_set1_epi64x((long long)bits);
}

ALWAYS_INLINE Bits discs_bits(Discs discs) {
    return (Bits)_mm_cvtsi128_si64(_mm256_castsi256_si128(discs));
}

ALWAYS_INLINE Discs discs_xor(Discs a, Discs b) {
    return _mm256_xor_si256(a, b);
}

ALWAYS_INLINE bool discs_none(Discs discs) {
    return discs_bits(discs) == 0;
}

ALWAYS_INLINE Discs merge_lanes(__m256i parts) {
    parts = _mm256_or_si256(parts, _mm256_shuffle_epi32(parts, 0x4e));
    return _mm256_or_si256(parts, _mm256_permute2x128_si256(parts, parts, 1));
}

/* Adds the squares of `through` that lie `steps` above (or below) one of `from`. */
ALWAYS_INLINE __m256i grow_up(__m256i from, __m256i through, __m256i steps) {
    return _mm256_or_si256(from, _mm256_and_si256(through, _mm256_sllv_epi64(from, steps)));
}

ALWAYS_INLINE __m256i grow_down(__m256i from, __m256i through, __m256i steps) {
    return _mm256_or_si256(from, _mm256_and_si256(through, _mm256_srlv_epi64(from, steps)));
}

ALWAYS_INLINE unsigned last_flips(Discs own, const Square *square) {
    __m256i held = _mm256_and_si256(_mm256_shuffle_epi8(own, load_lanes(square->shuffle)),
                                    load_lanes(square->places));
    return count_last_flips(
        square, (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(held, _mm256_setzero_si256())));
}

ALWAYS_INLINE void full_lines(Bits occupied, Bits full[4]) {
    __m256i up = discs_of(~occupied);
    __m256i down = up;
    __m256i inside_up = lanes(~COLUMN_A, ~(Bits)0, ~COLUMN_A, ~COLUMN_H);
    __m256i inside_down = lanes(~COLUMN_H, ~(Bits)0, ~COLUMN_H, ~COLUMN_A);
    for (Bits count = 1; count <= 4; count *= 2) {
        __m256i steps = lane_steps(count);
        up = grow_up(up, inside_up, steps);
        down = grow_down(down, inside_down, steps);
        inside_up = _mm256_and_si256(inside_up, _mm256_sllv_epi64(inside_up, steps));
        inside_down = _mm256_and_si256(inside_down, _mm256_srlv_epi64(inside_down, steps));
    }
    _mm256_storeu_si256((__m256i *)full, discs_xor(_mm256_or_si256(up, down), discs_of(~(Bits)0)));
}

#endif
