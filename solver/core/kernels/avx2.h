/* The kernels in AVX2. kernels.h describes them. */
#ifndef OUTFLANK_KERNELS_AVX2_H
#define OUTFLANK_KERNELS_AVX2_H

#include "kernels/four_lanes.h"

ALWAYS_INLINE Bits discs_moves(Discs own, Discs other) {
    __m256i one = lane_steps(1);
    __m256i two = lane_steps(2);
    __m256i through =
        _mm256_and_si256(other, lanes(INNER_COLUMNS, ~(Bits)0, INNER_COLUMNS, INNER_COLUMNS));
    __m256i pairs_up = _mm256_and_si256(through, _mm256_sllv_epi64(through, one));
    __m256i pairs_down = _mm256_srlv_epi64(pairs_up, one);
    __m256i up = _mm256_and_si256(through, _mm256_sllv_epi64(own, one));
    __m256i down = _mm256_and_si256(through, _mm256_srlv_epi64(own, one));
    up = grow_up(grow_up(grow_up(up, through, one), pairs_up, two), pairs_up, two);
    down = grow_down(grow_down(grow_down(down, through, one), pairs_down, two), pairs_down, two);
    __m256i ends = _mm256_or_si256(_mm256_sllv_epi64(up, one), _mm256_srlv_epi64(down, one));
    return discs_bits(merge_lanes(_mm256_andnot_si256(_mm256_or_si256(own, other), ends)));
}

ALWAYS_INLINE Discs discs_flips(Discs own, Discs other, const Square *square) {
    /* Upwards, subtracting one reaches the nearest square that is not the opponent's. */
    __m256i up = load_lanes(square->up);
    __m256i stops = _mm256_andnot_si256(other, up);
    __m256i reached = _mm256_and_si256(
        _mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1))), up);
    __m256i run = _mm256_andnot_si256(own, reached);
    __m256i upward = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reached), run);

    /* Downwards, our highest disc ends the run, if it lies above the highest empty square. */
    __m256i down = load_lanes(square->down);
    __m256i ours = _mm256_and_si256(own, down);
    __m256i empty = _mm256_sub_epi64(_mm256_andnot_si256(other, down), ours);
    __m256i closed = _mm256_and_si256(_mm256_cmpgt_epi64(ours, empty), down);
    ours = _mm256_or_si256(ours, _mm256_srlv_epi64(ours, lane_steps(1)));
    ours = _mm256_or_si256(ours, _mm256_srlv_epi64(ours, lane_steps(2)));
    ours = _mm256_or_si256(ours, _mm256_srlv_epi64(ours, lane_steps(4)));
    return merge_lanes(_mm256_or_si256(upward, _mm256_andnot_si256(ours, closed)));
}

#endif
