/* The scorer: rates a move without playing it, from the squares around it. Lower is more promising.
 * Where a node can afford to play its moves, the replies add to the score. */
#ifndef OUTFLANK_ORDER_SCORER_H
#define OUTFLANK_ORDER_SCORER_H

#include "order/weights.h"

/* Three views from a square: its neighbours, its line along the nearest edge, and the empty squares
 * of its region. Each is hashed to an entry of its own table; a collision only blurs the order. */
typedef struct Views {
    _Alignas(CACHE_LINE) Bits near;
    Bits near_displaced;
    Bits line, line_displaced;
    Bits region;
    uint64_t multiplier;
} Views;

_Static_assert(sizeof(Views) == CACHE_LINE, "a square's views are one cache line");

extern const Views square_views[64];

/* Rotates the empty squares to bits that the view's discs do not use, so that one word holds both.
 */
ALWAYS_INLINE Bits displaced(Bits set) {
    return set << 33 | set >> 31;
}

ALWAYS_INLINE void scorer_entries(Board board, int square, size_t entries[VIEWS]) {
    const Views *views = &square_views[square];
    Bits empty = board_empty_squares(board);
    Bits seen[VIEWS] = {(board.own & views->near) + (displaced(empty) & views->near_displaced),
                        (board.own & views->line) + (displaced(empty) & views->line_displaced),
                        empty & views->region};
    UNROLLED
    for (int view = 0; view < VIEWS; view++)
        entries[view] = seen[view] * views->multiplier >> (64 - VIEW_BITS);
}

ALWAYS_INLINE int score_square(const Scorer *scorer, Board board, int square) {
    size_t entries[VIEWS];
    scorer_entries(board, square, entries);
    const int8_t(*views)[1 << VIEW_BITS] = scorer->views[square];
    return views[0][entries[0]] + views[1][entries[1]] + views[2][entries[2]];
}

ALWAYS_INLINE int reply_entry(Bits replies) {
    return count_bits(replies) * 8 + count_bits(replies & CORNERS);
}

ALWAYS_INLINE int reply_table(int empties) {
    return clamp_int(empties, FIRST_REPLY_TABLE, LAST_REPLY_TABLE) - FIRST_REPLY_TABLE;
}

ALWAYS_INLINE int score_replies(const Scorer *scorer, int empties, Bits replies) {
    return scorer->replies[reply_table(empties)][reply_entry(replies)];
}

#endif
