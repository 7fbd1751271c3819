/* Counts of 128 bits, in standard C. */
#ifndef OUTFLANK_PERFT_COUNT_H
#define OUTFLANK_PERFT_COUNT_H

#include "base/bits.h"
#include "outflank/perft.h"

typedef outflank_count Count;

ALWAYS_INLINE Count count_of(uint64_t value) {
    return (Count){value, 0};
}

ALWAYS_INLINE void count_add(Count *sum, Count term) {
    sum->low += term.low;
    sum->high += term.high + (sum->low < term.low);
}

#endif
