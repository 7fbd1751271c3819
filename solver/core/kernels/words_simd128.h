/* The evaluator's arithmetic in WebAssembly's SIMD. words_portable.h defines each operation. */
#ifndef OUTFLANK_KERNELS_WORDS_SIMD128_H
#define OUTFLANK_KERNELS_WORDS_SIMD128_H

#include <wasm_simd128.h>

#include "base/bits.h"

typedef struct Words {
    v128_t low, high;
} Words;

typedef struct Sums {
    v128_t low, high;
} Sums;

ALWAYS_INLINE Words words_load_halves(const int16_t *low, const int16_t *high) {
    return (Words){wasm_v128_load(low), wasm_v128_load(high)};
}

ALWAYS_INLINE Words words_load(const int16_t *from) {
    return words_load_halves(from, from + 8);
}

ALWAYS_INLINE Words words_widen(const int8_t *from) {
    v128_t bytes = wasm_v128_load(from);
    return (Words){wasm_i16x8_extend_low_i8x16(bytes), wasm_i16x8_extend_high_i8x16(bytes)};
}

ALWAYS_INLINE void words_store(int16_t *to, Words words) {
    wasm_v128_store(to, words.low);
    wasm_v128_store(to + 8, words.high);
}

ALWAYS_INLINE Words words_add(Words a, Words b) {
    return (Words){wasm_i16x8_add(a.low, b.low), wasm_i16x8_add(a.high, b.high)};
}

ALWAYS_INLINE Words words_max(Words a, Words b) {
    return (Words){wasm_i16x8_max(a.low, b.low), wasm_i16x8_max(a.high, b.high)};
}

ALWAYS_INLINE Words words_rectify(Words words) {
    return words_max(words, (Words){wasm_i16x8_splat(0), wasm_i16x8_splat(0)});
}

ALWAYS_INLINE Sums sums_load(const int32_t *from) {
    return (Sums){wasm_v128_load(from), wasm_v128_load(from + 4)};
}

ALWAYS_INLINE Sums sums_add_products(Sums sums, const int16_t *weights, const int16_t *pair) {
    v128_t inputs = wasm_v128_load32_splat(pair);
    Words by_output = words_load(weights);
    return (Sums){wasm_i32x4_add(sums.low, wasm_i32x4_dot_i16x8(by_output.low, inputs)),
                  wasm_i32x4_add(sums.high, wasm_i32x4_dot_i16x8(by_output.high, inputs))};
}

ALWAYS_INLINE v128_t narrow_eight(Sums sums, int shift) {
    return wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(sums.low, shift),
                                   wasm_i32x4_shr(sums.high, shift));
}

ALWAYS_INLINE Words sums_narrow(Sums low, Sums high, int shift) {
    return (Words){narrow_eight(low, shift), narrow_eight(high, shift)};
}

#endif
