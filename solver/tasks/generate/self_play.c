#include "tasks/generate/self_play.h"

static int value_of(Judge judge, Board board, Bits moves) {
    Size size = board_empties(board) > LAST_SMALL_HEAD ? LARGE : SMALL;
    return judge.routines
        ->evaluate_proofs(judge.weights, size, board, moves,
                          judge.routines->moves(board_after_pass(board)), NO_ALPHA)
        .value;
}

static Board child_of(Judge judge, Board board, int square) {
    return board_after_move(board, square, judge.routines->flips(board, square));
}

int judged_value(Judge judge, Board board, int depth) {
    Bits moves = judge.routines->moves(board);
    if (depth == 0 || !moves)
        return value_of(judge, board, moves);
    int best = -MAX_SCORE * DISC;
    while (moves)
        best = max_int(best,
                       -judged_value(judge, child_of(judge, board, take_bit(&moves)), depth - 1));
    return best;
}

int erring_move(Judge judge, Random *random, Board board, int noise) {
    Bits moves = judge.routines->moves(board);
    int best = first_bit(moves);
    int lowest = INT32_MAX;
    for (bool has_choice = moves != bit(best); has_choice && moves;) {
        int square = take_bit(&moves);
        Board child = child_of(judge, board, square);
        Bits replies = judge.routines->moves(child);
        /* Counting replies keeps the play sensible while the weights still know nothing. */
        int value = value_of(judge, child, replies) + DISC / 4 * count_bits(replies) +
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
