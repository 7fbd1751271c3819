/* Slices of 128 lanes in WebAssembly's SIMD. slices.h describes the operations. */
#ifndef OUTFLANK_KERNELS_SLICES_SIMD128_H
#define OUTFLANK_KERNELS_SLICES_SIMD128_H

#include <wasm_simd128.h>

#include "base/bits.h"

typedef v128_t Slice;

ALWAYS_INLINE Slice slice_of(Bits word) {
    return wasm_i64x2_splat((int64_t)word);
}

ALWAYS_INLINE Slice slice_and(Slice a, Slice b) {
    return wasm_v128_and(a, b);
}

ALWAYS_INLINE Slice slice_or(Slice a, Slice b) {
    return wasm_v128_or(a, b);
}

ALWAYS_INLINE Slice slice_xor(Slice a, Slice b) {
    return wasm_v128_xor(a, b);
}

ALWAYS_INLINE Slice slice_without(Slice a, Slice b) {
    return wasm_v128_andnot(a, b);
}

ALWAYS_INLINE Slice slice_up(Slice a, int distance) {
    return wasm_i64x2_shl(a, distance);
}

ALWAYS_INLINE Slice slice_down(Slice a, int distance) {
    return wasm_u64x2_shr(a, distance);
}

ALWAYS_INLINE Slice slice_select(Slice mask, Slice set, Slice clear) {
    return wasm_v128_bitselect(set, clear, mask);
}

#include "kernels/slices_two_input.h"

#endif
