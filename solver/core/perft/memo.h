/* The cache: counts of positions already walked, shared by all threads with no waiting.
 *
 * An entry holds the whole board and the depth, under a sequence number: a read that overlaps a
 * write is a miss, and a write that meets another is dropped. */
#ifndef OUTFLANK_PERFT_MEMO_H
#define OUTFLANK_PERFT_MEMO_H

#include <stdatomic.h>

#include "board/board.h"

enum { MEMO_DEPTH_MASK = 0xff, MEMO_WRITING = 0x100, MEMO_VERSION_STEP = 0x200 };

typedef struct MemoEntry {
    _Atomic uint64_t tag; /* the version, MEMO_WRITING and the depth, which is 0 if unused */
    _Atomic Bits own, other;
    _Atomic uint64_t count;
} MemoEntry;

/* The first entry gives way only to a deeper one. The second takes everything else. */
typedef struct MemoBucket {
    MemoEntry entries[2];
} MemoBucket;

_Static_assert(sizeof(MemoBucket) == CACHE_LINE, "a probe reads one line");

typedef struct Memo {
    MemoBucket *buckets;
    uint32_t bucket_count; /* 0: there is no cache */
} Memo;

ALWAYS_INLINE MemoBucket *memo_bucket(const Memo *cache, uint64_t hash) {
    return &cache->buckets[(hash >> 32) * cache->bucket_count >> 32];
}

ALWAYS_INLINE bool memo_find(MemoBucket *bucket, Board board, int depth, uint64_t *count) {
    for (MemoEntry *entry = bucket->entries; entry < bucket->entries + 2; entry++) {
        /* Reading a writer's field with acquire makes its claim on the tag visible below. */
        uint64_t tag = atomic_load_explicit(&entry->tag, memory_order_acquire);
        if (atomic_load_explicit(&entry->own, memory_order_acquire) != board.own ||
            atomic_load_explicit(&entry->other, memory_order_acquire) != board.other ||
            (tag & (MEMO_WRITING | MEMO_DEPTH_MASK)) != (uint64_t)depth)
            continue;
        *count = atomic_load_explicit(&entry->count, memory_order_acquire);
        return atomic_load_explicit(&entry->tag, memory_order_relaxed) == tag;
    }
    return false;
}

ALWAYS_INLINE void memo_store(MemoBucket *bucket, Board board, int depth, uint64_t count) {
    uint64_t first = atomic_load_explicit(&bucket->entries[0].tag, memory_order_relaxed);
    MemoEntry *entry = &bucket->entries[(first & MEMO_DEPTH_MASK) >= (uint64_t)depth];
    uint64_t tag = atomic_load_explicit(&entry->tag, memory_order_relaxed);
    if ((tag & MEMO_WRITING) ||
        !atomic_compare_exchange_strong_explicit(&entry->tag, &tag, tag | MEMO_WRITING,
                                                 memory_order_acquire, memory_order_relaxed))
        return;
    atomic_store_explicit(&entry->own, board.own, memory_order_release);
    atomic_store_explicit(&entry->other, board.other, memory_order_release);
    atomic_store_explicit(&entry->count, count, memory_order_release);
    uint64_t version = (tag & ~(uint64_t)MEMO_DEPTH_MASK) + MEMO_VERSION_STEP;
    atomic_store_explicit(&entry->tag, version | (uint64_t)depth, memory_order_release);
}

#endif
