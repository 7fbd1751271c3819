/* The kernels in AVX-512 (F, VL and CD). kernels.h describes them.
 *
 * They use its ternary logic, masks and leading-zero counts on 256-bit vectors. One board has only
 * four lanes of work at a time, and wider vectors cost Intel's cores a port and some clock. */
#ifndef OUTFLANK_KERNELS_AVX512_H
#define OUTFLANK_KERNELS_AVX512_H

#include "kernels/four_lanes.h"
#include "kernels/ternary.h"

ALWAYS_INLINE __m256i or_both(__m256i a, __m256i b, __m256i c) {
    return _mm256_ternarylogic_epi64(a, b, c, OP_A | (OP_B & OP_C));
}

/* A rotation by minus the step goes down, so one body serves both ways. No run reaches an edge
 * across its direction, so nothing that is rotated round the word survives the mask. */
ALWAYS_INLINE __m256i ends_of_runs(Discs own, __m256i through, __m256i one, __m256i two) {
    __m256i pairs = _mm256_and_si256(through, _mm256_rolv_epi64(through, one));
    __m256i runs = _mm256_and_si256(through, _mm256_rolv_epi64(own, one));
    runs = or_both(runs, through, _mm256_rolv_epi64(runs, one));
    runs = or_both(runs, pairs, _mm256_rolv_epi64(runs, two));
    runs = or_both(runs, pairs, _mm256_rolv_epi64(runs, two));
    return _mm256_rolv_epi64(runs, one);
}

ALWAYS_INLINE Bits discs_moves(Discs own, Discs other) {
    const Bits inner_rows = 0x00ffffffffffff00;
    const Bits inner = inner_rows & INNER_COLUMNS;
    __m256i through = _mm256_and_si256(other, lanes(INNER_COLUMNS, inner_rows, inner, inner));
    __m256i up = ends_of_runs(own, through, lane_steps(1), lane_steps(2));
    __m256i down = ends_of_runs(own, through, lane_steps(64 - 1), lane_steps(64 - 2));
    __m256i moves =
        _mm256_ternarylogic_epi64(up, down, _mm256_or_si256(own, other), (OP_A | OP_B) & ~OP_C);
    return discs_bits(merge_lanes(moves));
}

/* Either way, a run ends at the nearest square of its ray that is not the opponent's. */
ALWAYS_INLINE Discs discs_flips(Discs own, Discs other, const Square *square) {
    __m256i up = load_lanes(square->up);
    __m256i below_stop = _mm256_add_epi64(_mm256_andnot_si256(other, up), discs_of(~(Bits)0));
    __mmask8 closed = _mm256_test_epi64_mask(_mm256_andnot_si256(below_stop, up), own);
    __m256i upward =
        _mm256_maskz_ternarylogic_epi64(closed, below_stop, up, other, OP_A & OP_B & OP_C);

    /* A ray with no stop counts 64 zeros, and so shifts the bit away. */
    __m256i down = load_lanes(square->down);
    __m256i zeros = _mm256_lzcnt_epi64(_mm256_andnot_si256(other, down));
    __m256i own_end = _mm256_and_si256(_mm256_srlv_epi64(discs_of(bit(63)), zeros), own);
    __m256i from_end = _mm256_sub_epi64(_mm256_setzero_si256(), own_end);
    return merge_lanes(or_both(upward, from_end, _mm256_and_si256(down, other)));
}

#endif
