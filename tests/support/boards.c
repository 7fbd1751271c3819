#include "support/boards.h"

#include "board/reference.h"

Board scattered_board(Random *random, int empties) {
    Bits occupied = ~(Bits)0;
    for (int i = 0; i < empties; i++)
        occupied ^= bit(random_square(random, occupied));
    Bits own = random_next(random);
    /* Uneven shares give long runs and stable discs. */
    int share = random_below(random, 5);
    for (int i = share; i < 2; i++)
        own &= random_next(random);
    for (int i = share; i > 2; i--)
        own |= random_next(random);
    return (Board){occupied & own, occupied & ~own};
}

Board reference_play(Board board, int move) {
    return move == PASS ? board_after_pass(board)
                        : board_after_move(board, move, reference_flips(board, move));
}

bool reference_game_over(Board board) {
    return !reference_moves(board) && !reference_moves(board_after_pass(board));
}

Board played_board(Random *random, int empties) {
    outflank_position start = outflank_start_position();
    Board board = board_of(&start);
    while (board_empties(board) > empties && !reference_game_over(board)) {
        Bits moves = reference_moves(board);
        board = reference_play(board, moves ? random_square(random, moves) : PASS);
    }
    return board;
}

outflank_position position_from_text(const char *text) {
    outflank_position position = {.side = text[65] == 'X' ? OUTFLANK_BLACK : OUTFLANK_WHITE};
    for (int square = 0; square < 64; square++) {
        position.black |= text[square] == 'X' ? bit(square) : 0;
        position.white |= text[square] == 'O' ? bit(square) : 0;
    }
    return position;
}

static int alpha_beta(Board board, int alpha, int beta, bool passed) {
    Bits moves = reference_moves(board);
    if (!moves)
        return passed ? reference_final_score(board)
                      : -alpha_beta(board_after_pass(board), -beta, -alpha, true);
    while (moves && alpha < beta)
        alpha = max_int(alpha,
                        -alpha_beta(reference_play(board, take_bit(&moves)), -beta, -alpha, false));
    return alpha;
}

int minimax(Board board) {
    return alpha_beta(board, -MAX_SCORE - 1, MAX_SCORE + 1, false);
}
