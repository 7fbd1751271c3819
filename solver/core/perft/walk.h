/* One thread's walk through the tree. walk.c is compiled once per instruction set. */
#ifndef OUTFLANK_PERFT_WALK_H
#define OUTFLANK_PERFT_WALK_H

#include "perft/count.h"
#include "perft/memo.h"

/* Below this depth, counting a position again is cheaper than looking it up. */
enum { MIN_CACHED_DEPTH = 3 };

typedef struct WalkSettings {
    outflank_perft_rule rule;
    bool play_leaves;
    Memo cache;
    bool (*should_stop)(void *context);
    void *context;
} WalkSettings;

typedef struct PerftWalk {
    /* How much working memory `count` needs for any depth up to this one. */
    size_t (*memory_bytes)(int depth);

    /* `memory` starts on a cache line, is zero at first and can be used again as it is left.
     * It returns false, with no count, if it was told to stop. */
    bool (*count)(const WalkSettings *settings, void *memory, Board board, int depth, Count *count);
} PerftWalk;

#endif
