#include "tasks/generate/self_play.h"

static int value_of(Evaluator evaluator, Board board, Bits moves) {
    Size size = board_empties(board) > LAST_SMALL_HEAD ? LARGE : SMALL;
    return evaluator.routines
        ->evaluate_proofs(evaluator.weights, size, board, moves,
                          evaluator.routines->moves(board_after_pass(board)), NO_ALPHA)
        .value;
}

static Board child_of(Evaluator evaluator, Board board, int square) {
    return board_after_move(board, square, evaluator.routines->flips(board, square));
}

int minimax_value(Evaluator evaluator, Board board, int depth) {
    Bits moves = evaluator.routines->moves(board);
    if (depth == 0 || !moves)
        return value_of(evaluator, board, moves);
    int best = -MAX_SCORE * DISC;
    while (moves)
        best = max_int(best, -minimax_value(evaluator, child_of(evaluator, board, take_bit(&moves)),
                                            depth - 1));
    return best;
}

int noisy_move(Evaluator evaluator, Random *random, Board board, int noise) {
    Bits moves = evaluator.routines->moves(board);
    int best = first_bit(moves);
    int lowest = INT32_MAX;
    for (bool has_choice = moves != bit(best); has_choice && moves;) {
        int square = take_bit(&moves);
        Board child = child_of(evaluator, board, square);
        Bits replies = evaluator.routines->moves(child);
        /* Counting replies keeps the play sensible while the weights still know nothing. */
        int value = value_of(evaluator, child, replies) + DISC / 4 * count_bits(replies) +
                    random_below(random, noise * DISC + 1);
        if (value < lowest) {
            lowest = value;
            best = square;
        }
    }
    return best;
}

Board scrambled_board(Board board, Random *random) {
    Bits discs = board.own | board.other;
    int moved = random_below(random, 2) ? random_below(random, 24) : 0;
    for (; moved > 0; moved--) {
        int from = random_square(random, discs);
        discs ^= bit(from) | bit(random_square(random, ~discs));
    }
    Bits own = random_next(random);
    if (random_below(random, 2)) {
        own &= random_next(random);
        own = board.own ^ (own & random_next(random));
    }
    return (Board){discs & own, discs & ~own};
}
