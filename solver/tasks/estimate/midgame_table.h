/* The midgame search's entries in the table of estimates. To the other searches they say nothing
 * but a move: their bounds are the widest, and the value is packed into `selectivity`. */
#ifndef OUTFLANK_ESTIMATE_MIDGAME_TABLE_H
#define OUTFLANK_ESTIMATE_MIDGAME_TABLE_H

#include "search/worker.h"

enum {
    PACKED_VALUE = (1 << 12) - 1,
    PACKED_LOWER = 1 << 12,
    PACKED_UPPER = 1 << 13,
    PACKED_PRUNED = 1 << 14,
    PACKED_MIDGAME = 1 << 15 /* above any real selectivity */
};

_Static_assert(2 * MAX_SCORE * DISC <= PACKED_VALUE, "a value fits");

typedef struct MidgameEntry {
    int lower, upper;
    int depth; /* 0 on a miss */
    int move;
} MidgameEntry;

ALWAYS_INLINE MidgameEntry midgame_probe(const Worker *worker, bool prunes, Board board) {
    Entry entry = table_probe(&worker->estimates.unproven, board);
    int packed = entry.selectivity;
    if (!(packed & PACKED_MIDGAME) || (packed & PACKED_PRUNED && !prunes))
        packed = 0;
    int value = (packed & PACKED_VALUE) - MAX_SCORE * DISC;
    return (MidgameEntry){.lower = packed & PACKED_LOWER ? value : -INT16_MAX,
                          .upper = packed & PACKED_UPPER ? value : INT16_MAX,
                          .depth = packed ? entry.cost : 0,
                          .move = entry.move};
}

ALWAYS_INLINE void midgame_store(Worker *worker, bool prunes, Board board, ScoredMove best,
                                 int depth, int alpha, int beta) {
    int packed = PACKED_MIDGAME | (prunes ? PACKED_PRUNED : 0) |
                 (best.score > alpha ? PACKED_LOWER : 0) | (best.score < beta ? PACKED_UPPER : 0) |
                 (best.score + MAX_SCORE * DISC);
    table_store(&worker->estimates.unproven, board,
                (Entry){.lower = -MAX_SCORE,
                        .upper = MAX_SCORE,
                        .move = (uint8_t)(best.score > alpha ? best.move : NO_MOVE),
                        .cost = (uint8_t)depth,
                        .selectivity = (uint16_t)packed});
}

#endif
