/* Sets of squares, and the compiler hints that the hot code relies on. */
#ifndef OUTFLANK_BASE_BITS_H
#define OUTFLANK_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Bits;

enum { CACHE_LINE = 64 };

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline, unused))
#define ROLLED _Pragma("GCC unroll 1")
#define IN_FOURS _Pragma("GCC unroll 4")
#define UNROLLED _Pragma("GCC unroll 16")
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())

ALWAYS_INLINE int first_bit(Bits bits) {
    return __builtin_ctzll(bits);
}

ALWAYS_INLINE int last_bit(Bits bits) {
    return 63 - __builtin_clzll(bits);
}

ALWAYS_INLINE void prefetch(const void *address) {
    __builtin_prefetch(address);
}

/* Keeps the compiler from putting off a computation until its result is needed. */
#define COMPUTE_NOW(bits) __asm__ volatile("" : : "r"(bits))

ALWAYS_INLINE int count_bits(Bits bits) {
#if defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__)
    return __builtin_popcountll(bits);
#else
    bits -= (bits >> 1) & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
    return (int)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
#endif
}

ALWAYS_INLINE Bits bit(int square) {
    return (Bits)1 << square;
}

/* Removes the lowest square from a non-empty set and returns it. */
ALWAYS_INLINE int take_bit(Bits *bits) {
    int square = first_bit(*bits);
    *bits &= *bits - 1;
    return square;
}

ALWAYS_INLINE int min_int(int a, int b) {
    return a < b ? a : b;
}

ALWAYS_INLINE int max_int(int a, int b) {
    return a > b ? a : b;
}

ALWAYS_INLINE int clamp_int(int value, int lowest, int highest) {
    return min_int(max_int(value, lowest), highest);
}

#endif
