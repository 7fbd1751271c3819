/* Slices of 512 lanes in AVX-512, where a step along a line and each half of a full adder are one
 * instruction. slices.h describes the operations. */
#ifndef OUTFLANK_KERNELS_SLICES_AVX512_H
#define OUTFLANK_KERNELS_SLICES_AVX512_H

#include <immintrin.h>

#include "base/bits.h"
#include "kernels/ternary.h"

typedef __m512i Slice;

ALWAYS_INLINE Slice slice_of(Bits word) {
    return _mm512_set1_epi64((long long)word);
}

ALWAYS_INLINE Slice slice_and(Slice a, Slice b) {
    return _mm512_and_si512(a, b);
}

ALWAYS_INLINE Slice slice_or(Slice a, Slice b) {
    return _mm512_or_si512(a, b);
}

ALWAYS_INLINE Slice slice_xor(Slice a, Slice b) {
    return _mm512_xor_si512(a, b);
}

ALWAYS_INLINE Slice slice_without(Slice a, Slice b) {
    return _mm512_andnot_si512(b, a);
}

ALWAYS_INLINE Slice slice_up(Slice a, int distance) {
    return _mm512_sllv_epi64(a, slice_of((Bits)distance));
}

ALWAYS_INLINE Slice slice_down(Slice a, int distance) {
    return _mm512_srlv_epi64(a, slice_of((Bits)distance));
}

ALWAYS_INLINE Slice slice_or3(Slice a, Slice b, Slice c) {
    return _mm512_ternarylogic_epi64(a, b, c, OP_A | OP_B | OP_C);
}

ALWAYS_INLINE Slice slice_and_either(Slice a, Slice b, Slice c) {
    return _mm512_ternarylogic_epi64(a, b, c, OP_A & (OP_B | OP_C));
}

ALWAYS_INLINE Slice slice_and_neither(Slice a, Slice b, Slice c) {
    return _mm512_ternarylogic_epi64(a, b, c, OP_A & ~(OP_B | OP_C));
}

ALWAYS_INLINE Slice slice_or_both(Slice a, Slice b, Slice c) {
    return _mm512_ternarylogic_epi64(a, b, c, OP_A | (OP_B & OP_C));
}

ALWAYS_INLINE Slice slice_add(Slice *sum, Slice a, Slice b) {
    Slice carry = _mm512_ternarylogic_epi64(*sum, a, b, (OP_A & OP_B) | (OP_C & (OP_A | OP_B)));
    *sum = _mm512_ternarylogic_epi64(*sum, a, b, OP_A ^ OP_B ^ OP_C);
    return carry;
}

#endif
