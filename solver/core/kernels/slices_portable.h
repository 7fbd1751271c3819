/* Slices of 64 lanes in plain C. slices.h describes the operations. */
#ifndef OUTFLANK_KERNELS_SLICES_PORTABLE_H
#define OUTFLANK_KERNELS_SLICES_PORTABLE_H

#include "base/bits.h"

typedef Bits Slice;

ALWAYS_INLINE Slice slice_of(Bits word) {
    return word;
}

ALWAYS_INLINE Slice slice_and(Slice a, Slice b) {
    return a & b;
}

ALWAYS_INLINE Slice slice_or(Slice a, Slice b) {
    return a | b;
}

ALWAYS_INLINE Slice slice_xor(Slice a, Slice b) {
    return a ^ b;
}

ALWAYS_INLINE Slice slice_without(Slice a, Slice b) {
    return a & ~b;
}

ALWAYS_INLINE Slice slice_up(Slice a, int distance) {
    return a << distance;
}

ALWAYS_INLINE Slice slice_down(Slice a, int distance) {
    return a >> distance;
}

ALWAYS_INLINE Slice slice_select(Slice mask, Slice set, Slice clear) {
    return (set & mask) | (clear & ~mask);
}

#include "kernels/slices_two_input.h"

#endif
