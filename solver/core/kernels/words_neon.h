/* The evaluator's arithmetic in NEON. words_portable.h defines what each operation means. */
#ifndef OUTFLANK_KERNELS_WORDS_NEON_H
#define OUTFLANK_KERNELS_WORDS_NEON_H

#include <arm_neon.h>

#include "base/bits.h"

typedef struct Words {
    int16x8_t low, high;
} Words;

typedef struct Sums {
    int32x4_t low, high;
} Sums;

ALWAYS_INLINE Words words_load_halves(const int16_t *low, const int16_t *high) {
    return (Words){vld1q_s16(low), vld1q_s16(high)};
}

ALWAYS_INLINE Words words_load(const int16_t *from) {
    return words_load_halves(from, from + 8);
}

ALWAYS_INLINE Words words_widen(const int8_t *from) {
    int8x16_t bytes = vld1q_s8(from);
    return (Words){vmovl_s8(vget_low_s8(bytes)), vmovl_high_s8(bytes)};
}

ALWAYS_INLINE void words_store(int16_t *to, Words words) {
    vst1q_s16(to, words.low);
    vst1q_s16(to + 8, words.high);
}

/* As unsigned, since compilers may take signed lanes never to overflow. */
ALWAYS_INLINE int16x8_t add_wrapping(int16x8_t a, int16x8_t b) {
    return vreinterpretq_s16_u16(vaddq_u16(vreinterpretq_u16_s16(a), vreinterpretq_u16_s16(b)));
}

ALWAYS_INLINE Words words_add(Words a, Words b) {
    return (Words){add_wrapping(a.low, b.low), add_wrapping(a.high, b.high)};
}

ALWAYS_INLINE Words words_max(Words a, Words b) {
    return (Words){vmaxq_s16(a.low, b.low), vmaxq_s16(a.high, b.high)};
}

ALWAYS_INLINE Words words_rectify(Words words) {
    return (Words){vmaxq_s16(words.low, vdupq_n_s16(0)), vmaxq_s16(words.high, vdupq_n_s16(0))};
}

ALWAYS_INLINE Sums sums_load(const int32_t *from) {
    return (Sums){vld1q_s32(from), vld1q_s32(from + 4)};
}

ALWAYS_INLINE Sums sums_add_scaled(Sums sums, int16x8_t weights, int16_t input) {
    return (Sums){vmlal_n_s16(sums.low, vget_low_s16(weights), input),
                  vmlal_high_n_s16(sums.high, weights, input)};
}

ALWAYS_INLINE Sums sums_add_products(Sums sums, const int16_t *weights, const int16_t *pair) {
    int16x8x2_t by_input = vld2q_s16(weights);
    return sums_add_scaled(sums_add_scaled(sums, by_input.val[0], pair[0]), by_input.val[1],
                           pair[1]);
}

ALWAYS_INLINE int16x8_t narrow_eight(Sums sums, int shift) {
    int32x4_t right = vdupq_n_s32(-shift);
    return vqmovn_high_s32(vqmovn_s32(vshlq_s32(sums.low, right)), vshlq_s32(sums.high, right));
}

ALWAYS_INLINE Words sums_narrow(Sums low, Sums high, int shift) {
    return (Words){narrow_eight(low, shift), narrow_eight(high, shift)};
}

#endif
