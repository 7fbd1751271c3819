/* One thread's cache of proven bounds, for subtrees too small to be worth the shared table.
 *
 * A line is two words, and still names its position exactly: given the mover's discs, board_hash
 * is one-to-one. The line's index holds the top bits of the hash and the tag the rest, which
 * leaves room below them for an epoch and a bound. */
#ifndef OUTFLANK_TABLE_CACHE_H
#define OUTFLANK_TABLE_CACHE_H

#include <stdlib.h>
#include <string.h>

#include "board/board.h"

enum { BOUND_BITS = 8 };

typedef struct CacheLine {
    Bits own;
    uint64_t tag; /* the bound is the score plus MAX_SCORE, plus one if it is a lower bound */
} CacheLine;

typedef struct Cache {
    CacheLine *lines;
    uint64_t epoch; /* in its place in a tag */
    int index_bits, tag_bits;
} Cache;

/* Where a position belongs, and how it would be written there. */
typedef struct CacheKey {
    CacheLine *line;
    CacheLine name; /* the line as it would be with a bound of 0 */
} CacheKey;

/* `index_bits` exceeds BOUND_BITS. False if the memory is refused. The pages are ordinary ones, so
 * that a small solve pays only for the few that it touches. */
static inline bool cache_create(Cache *cache, int index_bits) {
    *cache = (Cache){calloc((size_t)1 << index_bits, sizeof(CacheLine)), 1 << BOUND_BITS,
                     index_bits, 64 - index_bits};
    return cache->lines != NULL;
}

static inline void cache_destroy(Cache *cache) {
    free(cache->lines);
}

static inline void cache_clear(Cache *cache) {
    cache->epoch += 1 << BOUND_BITS;
    if (cache->epoch >> cache->index_bits) {
        memset(cache->lines, 0, sizeof(CacheLine) << cache->index_bits);
        cache->epoch = 1 << BOUND_BITS;
    }
}

ALWAYS_INLINE CacheKey cache_key(const Cache *cache, Board board) {
    uint64_t hash = board_hash(board);
    return (CacheKey){&cache->lines[hash >> cache->tag_bits],
                      {board.own, hash << cache->index_bits | cache->epoch}};
}

/* A lower bound above `alpha` or an upper bound below it. On a miss, alpha itself. */
ALWAYS_INLINE int cache_probe(CacheKey key, int alpha) {
    uint64_t bound = key.line->tag ^ key.name.tag;
    if (LIKELY(bound >> BOUND_BITS != 0) || key.line->own != key.name.own)
        return alpha;
    int score = (int)(bound & ~(uint64_t)1) - MAX_SCORE;
    return (score > alpha) == (bound & 1) ? score : alpha;
}

ALWAYS_INLINE void cache_store(CacheKey key, int score, int alpha) {
    key.line->own = key.name.own;
    key.line->tag = key.name.tag + (uint64_t)(score + MAX_SCORE + (score > alpha));
}

#endif
