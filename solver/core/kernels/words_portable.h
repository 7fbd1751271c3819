/* The evaluator's arithmetic in plain C. Every instruction set gives exactly these results, even
 * on overflow, so that the node signature is the same everywhere. The loops stay rolled, since GCC
 * turns only those into vector code. */
#ifndef OUTFLANK_KERNELS_WORDS_PORTABLE_H
#define OUTFLANK_KERNELS_WORDS_PORTABLE_H

#include <string.h>

#include "base/bits.h"

typedef struct Words {
    int16_t at[16];
} Words;

/* Unsigned, so that overflow wraps. */
typedef struct Sums {
    uint32_t at[8];
} Sums;

ALWAYS_INLINE Words words_load(const int16_t *from) {
    Words words;
    memcpy(words.at, from, sizeof words);
    return words;
}

ALWAYS_INLINE Words words_load_halves(const int16_t *low, const int16_t *high) {
    Words words;
    memcpy(words.at, low, sizeof words / 2);
    memcpy(words.at + 8, high, sizeof words / 2);
    return words;
}

ALWAYS_INLINE Words words_widen(const int8_t *from) {
    Words words;
    ROLLED
    for (int i = 0; i < 16; i++)
        words.at[i] = (int16_t)from[i];
    return words;
}

ALWAYS_INLINE void words_store(int16_t *to, Words words) {
    memcpy(to, words.at, sizeof words);
}

ALWAYS_INLINE Words words_add(Words a, Words b) {
    ROLLED
    for (int i = 0; i < 16; i++)
        a.at[i] = (int16_t)(a.at[i] + b.at[i]);
    return a;
}

ALWAYS_INLINE Words words_max(Words a, Words b) {
    ROLLED
    for (int i = 0; i < 16; i++)
        a.at[i] = (int16_t)(a.at[i] > b.at[i] ? a.at[i] : b.at[i]);
    return a;
}

ALWAYS_INLINE Words words_rectify(Words words) {
    ROLLED
    for (int i = 0; i < 16; i++)
        words.at[i] = (int16_t)(words.at[i] > 0 ? words.at[i] : 0);
    return words;
}

ALWAYS_INLINE Sums sums_load(const int32_t *from) {
    Sums sums;
    memcpy(sums.at, from, sizeof sums);
    return sums;
}

/* Each sum gains its two weights times the two inputs of `pair`. */
ALWAYS_INLINE Sums sums_add_products(Sums sums, const int16_t *weights, const int16_t *pair) {
    ROLLED
    for (size_t i = 0; i < 8; i++)
        sums.at[i] +=
            (uint32_t)(weights[2 * i] * pair[0]) + (uint32_t)(weights[2 * i + 1] * pair[1]);
    return sums;
}

/* Shifts right, and saturates to 16 bits. */
ALWAYS_INLINE Words sums_narrow(Sums low, Sums high, int shift) {
    Words words;
    ROLLED
    for (int i = 0; i < 8; i++) {
        words.at[i] = (int16_t)clamp_int((int32_t)low.at[i] >> shift, INT16_MIN, INT16_MAX);
        words.at[i + 8] = (int16_t)clamp_int((int32_t)high.at[i] >> shift, INT16_MIN, INT16_MAX);
    }
    return words;
}

#endif
