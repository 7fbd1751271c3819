#include "board/moves.h"

ALWAYS_INLINE Bits enclosed_runs(Bits move, Bits own, Bits through, int step) {
    Bits up = runs_from(move, through, step);
    Bits down = runs_from(move, through, -step);
    return ((up << step) & own ? up : 0) | ((down >> step) & own ? down : 0);
}

Bits board_flips(Board board, int square) {
    Bits move = bit(square);
    Bits inner = board.other & INNER_COLUMNS;
    return enclosed_runs(move, board.own, inner, 1) | enclosed_runs(move, board.own, inner, 7) |
           enclosed_runs(move, board.own, board.other, 8) |
           enclosed_runs(move, board.own, inner, 9);
}

Board board_play(Board board, int move) {
    return move == PASS ? board_after_pass(board)
                        : board_after_move(board, move, board_flips(board, move));
}

bool board_game_over(Board board) {
    return !board_moves(board) && !board_moves(board_after_pass(board));
}

int first_legal_move(Board board) {
    Bits moves = board_moves(board);
    return moves ? first_bit(moves) : board_game_over(board) ? NO_MOVE : PASS;
}
