/* Moves and flips in plain C with no tables, for code outside the search. */
#ifndef OUTFLANK_BOARD_MOVES_H
#define OUTFLANK_BOARD_MOVES_H

#include "board/board.h"

ALWAYS_INLINE Bits shift_bits(Bits bits, int step) {
    return step > 0 ? bits << step : bits >> -step;
}

/* The runs of `through` that start one step from `from`. A run is at most six discs long. */
ALWAYS_INLINE Bits runs_from(Bits from, Bits through, int step) {
    Bits pairs = through & shift_bits(through, step);
    Bits runs = through & shift_bits(from, step);
    runs |= through & shift_bits(runs, step);
    runs |= pairs & shift_bits(runs, 2 * step);
    return runs | (pairs & shift_bits(runs, 2 * step));
}

ALWAYS_INLINE Bits run_ends(Bits from, Bits through, int step) {
    return shift_bits(runs_from(from, through, step), step) |
           shift_bits(runs_from(from, through, -step), -step);
}

ALWAYS_INLINE Bits board_moves(Board board) {
    Bits inner = board.other & INNER_COLUMNS; /* so that no run wraps round an edge */
    return (run_ends(board.own, inner, 1) | run_ends(board.own, inner, 7) |
            run_ends(board.own, board.other, 8) | run_ends(board.own, inner, 9)) &
           board_empty_squares(board);
}

/* For an empty square. None if the move is illegal. */
Bits board_flips(Board board, int square);

/* For a legal move or PASS. */
Board board_play(Board board, int move);

bool board_game_over(Board board);

/* A square, PASS, or NO_MOVE if the game is over. */
int first_legal_move(Board board);

#endif
