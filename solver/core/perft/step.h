/* One ply under each of the counting rules. */
#ifndef OUTFLANK_PERFT_STEP_H
#define OUTFLANK_PERFT_STEP_H

#include "board/moves.h"
#include "outflank/perft.h"

/* For a game that is over with `depth` plies, at least one, still to go. */
ALWAYS_INLINE uint64_t finished_game_count(outflank_perft_rule rule, int depth) {
    return rule == OUTFLANK_RULE_ONE_PASS ? depth == 1 : rule != OUTFLANK_RULE_GAMES;
}

/* Writes the boards one ply on, and returns their number: 0 if the game is over. */
static inline int ply_children(Board board, outflank_perft_rule rule, Board children[MAX_MOVES]) {
    Bits moves = board_moves(board);
    if (!moves) {
        board = board_after_pass(board);
        moves = board_moves(board);
        if (moves && rule != OUTFLANK_RULE_FREE_PASS) {
            children[0] = board;
            return 1;
        }
    }
    int count = 0;
    while (moves)
        children[count++] = board_play(board, take_bit(&moves));
    return count;
}

#endif
