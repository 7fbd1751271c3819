/* The last plies of a count, on a whole slice of boards at once. */
#ifndef OUTFLANK_PERFT_LAST_PLIES_H
#define OUTFLANK_PERFT_LAST_PLIES_H

#include "board/board.h"
#include "kernels/slices.h"

/* Marks a count that is void, since a reply had to be a pass or the game ended. */
enum { COUNT_DIGITS = 16, MET_A_PASS = 1 << (COUNT_DIGITS - 1) };

/* Boards whose moves are being played: every lane's first, then every lane's second, and so on. */
typedef struct Batch {
    SlicedBoards parents;
    SlicedMoves moves;
    SlicedTurn turn;
    SlicedBoards children;
    Planes counts;
} Batch;

/* Lanes do not mix, so those that the caller has no use for may hold any board. */
NEVER_INLINE void batch_begin(Batch *restrict batch, const Board *restrict boards) {
    for (int lane = 0; lane < LANES; lane++) {
        batch->parents.own.word[lane] = boards[lane].own;
        batch->parents.other.word[lane] = boards[lane].other;
    }
    planes_transpose(&batch->parents.own);
    planes_transpose(&batch->parents.other);
    sliced_find_moves(&batch->parents, &batch->moves);
}

/* Gives each lane's next child in `children`, and the number of its moves in `counts`, by word. */
ALWAYS_INLINE void batch_next_children(Batch *batch) {
    Slice movers;
    sliced_play(&batch->parents, &batch->moves, &batch->turn, &batch->children, &movers);
    Slice tally[8] = {0};
    sliced_tally_moves(&batch->children, batch->turn.won, tally);
    planes_transpose(&batch->children.own);
    planes_transpose(&batch->children.other);
    planes_from_digits(&batch->counts, tally, 0);
}

/* Adds the children's moves to `total`, in the lanes of `movers`. */
ALWAYS_INLINE void batch_add_replies(Batch *batch, Slice movers, Slice total[COUNT_DIGITS]) {
    Slice tally[TALLY_DIGITS];
    sliced_tally_moves(&batch->children, batch->turn.won, tally);
    Slice stuck = movers;
    Slice carry = slice_of(0);
    UNROLLED
    for (int digit = 0; digit < TALLY_DIGITS; digit++) {
        stuck = slice_without(stuck, tally[digit]);
        carry = slice_add(&total[digit], slice_and(tally[digit], movers), carry);
    }
    digits_increment(&total[TALLY_DIGITS], TALLY_DIGITS, carry);
    total[COUNT_DIGITS - 1] = slice_or(total[COUNT_DIGITS - 1], stuck);
}

/* Counts the children, or else the replies to them, into `counts` by word. `rounds` is the number
 * of moves in the busiest lane. True if any count is void. */
static inline bool batch_count(Batch *batch, const Board *boards, int rounds, bool replies) {
    batch_begin(batch, boards);
    Slice total[COUNT_DIGITS] = {0};
    for (; rounds > 0; rounds--) {
        Slice movers;
        sliced_play(&batch->parents, &batch->moves, &batch->turn, &batch->children, &movers);
        if (replies)
            batch_add_replies(batch, movers, total);
        else
            digits_increment(total, TALLY_DIGITS, movers);
    }
    bool any_void = slice_any(total[COUNT_DIGITS - 1]);
    planes_from_digits(&batch->counts, total, 0);
    planes_from_digits(&batch->counts, total + 8, 8);
    return any_void;
}

#endif
