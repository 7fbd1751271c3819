/* A small seeded generator (SplitMix64) that gives the same numbers on every machine. */
#ifndef OUTFLANK_BASE_RANDOM_H
#define OUTFLANK_BASE_RANDOM_H

#include "base/bits.h"

typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t mixed = random->state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
}

/* An independent sequence for each (seed, index), so parallel work repeats exactly. */
static inline Random random_stream(uint64_t seed, uint64_t index) {
    Random random = {seed};
    random.state = random_next(&random) ^ index;
    random.state = random_next(&random);
    return random;
}

/* From 0 to limit - 1. */
static inline int random_below(Random *random, int limit) {
    return (int)(((random_next(random) >> 32) * (uint64_t)limit) >> 32);
}

/* One square of a non-empty set. */
static inline int random_square(Random *random, Bits squares) {
    for (int skip = random_below(random, count_bits(squares)); skip > 0; skip--)
        squares &= squares - 1;
    return first_bit(squares);
}

/* Puts `count` items of `size` bytes in a random order. */
static inline void random_shuffle(Random *random, void *items, size_t count, size_t size) {
    for (; count > 1; count--) {
        unsigned char *last = (unsigned char *)items + (count - 1) * size;
        unsigned char *other = (unsigned char *)items + random_next(random) % count * size;
        for (size_t i = 0; i < size; i++) {
            unsigned char kept = last[i];
            last[i] = other[i];
            other[i] = kept;
        }
    }
}

#endif
