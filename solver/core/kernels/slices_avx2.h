/* Slices of 256 lanes in AVX2. slices.h describes the operations. */
#ifndef OUTFLANK_KERNELS_SLICES_AVX2_H
#define OUTFLANK_KERNELS_SLICES_AVX2_H

#include <immintrin.h>

#include "base/bits.h"

typedef __m256i Slice;

ALWAYS_INLINE Slice slice_of(Bits word) {
    return _mm256_set1_epi64x((long long)word);
}

ALWAYS_INLINE Slice slice_and(Slice a, Slice b) {
    return _mm256_and_si256(a, b);
}

ALWAYS_INLINE Slice slice_or(Slice a, Slice b) {
    return _mm256_or_si256(a, b);
}

ALWAYS_INLINE Slice slice_xor(Slice a, Slice b) {
    return _mm256_xor_si256(a, b);
}

ALWAYS_INLINE Slice slice_without(Slice a, Slice b) {
    return _mm256_andnot_si256(b, a);
}

ALWAYS_INLINE Slice slice_up(Slice a, int distance) {
    return _mm256_slli_epi64(a, distance);
}

ALWAYS_INLINE Slice slice_down(Slice a, int distance) {
    return _mm256_srli_epi64(a, distance);
}

ALWAYS_INLINE Slice slice_select(Slice mask, Slice set, Slice clear) {
    return slice_or(slice_and(set, mask), slice_without(clear, mask));
}

#include "kernels/slices_two_input.h"

#endif
