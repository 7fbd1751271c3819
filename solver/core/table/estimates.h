/* What the selective search believes. Its scores have their own type and their own table, so
 * that the compiler refuses to take one for a proven bound. */
#ifndef OUTFLANK_TABLE_ESTIMATES_H
#define OUTFLANK_TABLE_ESTIMATES_H

#include "table/table.h"

typedef struct Estimate {
    int discs;
} Estimate;

typedef struct EstimateEntry {
    Estimate lower, upper;
    int move;
    int selectivity; /* of the search that made it; a higher one prunes less */
} EstimateEntry;

typedef struct EstimateTable {
    Table unproven;
} EstimateTable;

ALWAYS_INLINE EstimateEntry estimates_probe(const EstimateTable *estimates, Board board) {
    Entry entry = table_probe(&estimates->unproven, board);
    return (EstimateEntry){{entry.lower}, {entry.upper}, entry.move, entry.selectivity};
}

ALWAYS_INLINE void estimates_store(EstimateTable *estimates, Board board, Estimate score, int alpha,
                                   int move, int selectivity, uint64_t nodes) {
    Entry entry = entry_from_search(score.discs, alpha, move, nodes);
    entry.selectivity = (uint16_t)selectivity;
    table_store(&estimates->unproven, board, entry);
}

#endif
