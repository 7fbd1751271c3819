/* The evaluator's arithmetic in AVX2. words_portable.h defines what each operation means. */
#ifndef OUTFLANK_KERNELS_WORDS_AVX2_H
#define OUTFLANK_KERNELS_WORDS_AVX2_H

#include <immintrin.h>
#include <string.h>

#include "base/bits.h"

typedef __m256i Words;
typedef __m256i Sums;

ALWAYS_INLINE Words words_load(const int16_t *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

ALWAYS_INLINE Words words_load_halves(const int16_t *low, const int16_t *high) {
    return _mm256_loadu2_m128i((const __m128i *)high, (const __m128i *)low);
}

ALWAYS_INLINE Words words_widen(const int8_t *from) {
    return _mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)from));
}

ALWAYS_INLINE void words_store(int16_t *to, Words words) {
    _mm256_storeu_si256((__m256i *)to, words);
}

ALWAYS_INLINE Words words_add(Words a, Words b) {
    return _mm256_add_epi16(a, b);
}

ALWAYS_INLINE Words words_max(Words a, Words b) {
    return _mm256_max_epi16(a, b);
}

ALWAYS_INLINE Words words_rectify(Words words) {
    return _mm256_max_epi16(words, _mm256_setzero_si256());
}

ALWAYS_INLINE Sums sums_load(const int32_t *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

ALWAYS_INLINE Sums sums_add_products(Sums sums, const int16_t *weights, const int16_t *pair) {
    int32_t both;
    memcpy(&both, pair, sizeof both);
    return _mm256_add_epi32(sums, _mm256_madd_epi16(words_load(weights), _mm256_set1_epi32(both)));
}

ALWAYS_INLINE Words sums_narrow(Sums low, Sums high, int shift) {
    __m256i packed =
        _mm256_packs_epi32(_mm256_srai_epi32(low, shift), _mm256_srai_epi32(high, shift));
    return _mm256_permute4x64_epi64(packed, 0xd8);
}

#endif
