/* Slices of 128 lanes in NEON. slices.h describes the operations. */
#ifndef OUTFLANK_KERNELS_SLICES_NEON_H
#define OUTFLANK_KERNELS_SLICES_NEON_H

#include <arm_neon.h>

#include "base/bits.h"

typedef uint64x2_t Slice;

ALWAYS_INLINE Slice slice_of(Bits word) {
    return vdupq_n_u64(word);
}

ALWAYS_INLINE Slice slice_and(Slice a, Slice b) {
    return vandq_u64(a, b);
}

ALWAYS_INLINE Slice slice_or(Slice a, Slice b) {
    return vorrq_u64(a, b);
}

ALWAYS_INLINE Slice slice_xor(Slice a, Slice b) {
    return veorq_u64(a, b);
}

ALWAYS_INLINE Slice slice_without(Slice a, Slice b) {
    return vbicq_u64(a, b);
}

ALWAYS_INLINE Slice slice_up(Slice a, int distance) {
    return vshlq_u64(a, vdupq_n_s64(distance));
}

ALWAYS_INLINE Slice slice_down(Slice a, int distance) {
    return vshlq_u64(a, vdupq_n_s64(-distance));
}

ALWAYS_INLINE Slice slice_select(Slice mask, Slice set, Slice clear) {
    return vbslq_u64(mask, set, clear);
}

#include "kernels/slices_two_input.h"

#endif
