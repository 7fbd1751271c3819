#include "tasks/testing/boards.h"

#include <stdlib.h>

#define EDGES ((Bits)0xff818181818181ff)

static const int steps[DIRECTIONS] = {1, 7, 8, 9, -1, -7, -8, -9};

int direction_step(int direction) {
    return steps[direction];
}

int step_from(int square, int direction) {
    int next = square + steps[direction];
    return next >= 0 && next < 64 && abs(next % 8 - square % 8) <= 1 ? next : -1;
}

Bits draw_empties(Random *random, int count, Bits avoided) {
    int clustering = 45 * random_below(random, 3);
    int on_edges = 40 * random_below(random, 3);
    Bits empty = 0;
    for (; count > 0; count--) {
        Bits free = ~(empty | avoided | CENTRE);
        Bits liked = random_chance(random, clustering) && empty ? neighbours_of(empty)
                     : random_chance(random, on_edges)          ? EDGES
                                                                : free;
        empty |= bit(random_square(random, liked & free ? liked & free : free));
    }
    return empty;
}

Board scattered_board(Random *random, Bits empty, int percent) {
    Bits own = 0;
    for (int square = 0; square < 64; square++)
        own |= random_chance(random, percent) ? bit(square) : 0;
    return (Board){own & ~empty, ~own & ~empty};
}

Board patchy_board(Random *random, Bits empty, int percent) {
    Bits own = 0;
    while (100 * count_bits(own) < 64 * percent) {
        Bits patch = bit(random_square(random, ~own));
        for (int radius = random_below(random, 4); radius > 0; radius--)
            patch |= neighbours_of(patch);
        own |= patch;
    }
    for (int specks = random_below(random, 4); specks > 0; specks--)
        own ^= bit(random_below(random, 64));
    return (Board){own & ~empty, ~own & ~empty};
}

Board played_board(Random *random, int empties) {
    outflank_position start = outflank_start_position();
    Board board = board_of(&start);
    while (board_empties(board) > empties) {
        Bits moves = board_moves(board);
        if (moves)
            board = board_play(board, random_square(random, moves));
        else
            board = board_game_over(board) ? board_of(&start) : board_after_pass(board);
    }
    return board;
}

Board without_moves(Board board, Bits squares) {
    for (Bits moves; (moves = board_moves(board) & squares);)
        board = with_own(board, board_flips(board, first_bit(moves)));
    return board;
}

static int lead_of(Board board) {
    return count_bits(board.own) - count_bits(board.other);
}

/* Taking away one side's moves may give the other some. With no discs it has none. */
Board finished_board(Random *random, Bits empty, int lead) {
    enum { ROUNDS = 8 };
    Board board = scattered_board(random, empty, 50 + 50 * lead / 64);
    for (int round = 0; round < ROUNDS && !board_game_over(board); round++)
        board = board_after_pass(without_moves(board, empty));
    if (!board_game_over(board))
        board = with_own(board, ~empty);
    if (lead * lead_of(board) < 0)
        board = board_after_pass(board);
    for (Bits untried = ~empty; untried;) {
        Bits square = bit(random_square(random, untried));
        Board turned = with_turned(board, square);
        if (abs(lead_of(turned) - lead) < abs(lead_of(board) - lead) && board_game_over(turned))
            board = turned;
        untried ^= square;
    }
    return board;
}

/* Part of each run of `discs` from the square, short of the disc that would have anchored it. */
static Bits draw_flips(Random *random, Bits discs, int square) {
    Bits flips = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int run[7];
        int length = 0;
        for (int at = square; (at = step_from(at, direction)) >= 0 && discs & bit(at);)
            run[length++] = at;
        for (int taken = random_chance(random, 60) ? random_below(random, length) : 0; taken > 0;)
            flips |= bit(run[--taken]);
    }
    return flips;
}

int take_back(Random *random, Board *board) {
    enum { ATTEMPTS = 40 };
    for (int i = 0; i < ATTEMPTS && board->other & ~CENTRE; i++) {
        int square = random_square(random, board->other & ~CENTRE);
        Bits flips = draw_flips(random, board->other, square);
        Board before = {board->other ^ flips ^ bit(square), board->own ^ flips};
        if (flips && board_flips(before, square) == flips) {
            *board = before;
            return square;
        }
    }
    return NO_MOVE;
}

int tree_size(Board board, int limit) {
    if (!board_moves(board))
        board = board_after_pass(board);
    int nodes = 1;
    for (Bits moves = board_moves(board); moves && nodes <= limit;)
        nodes += tree_size(board_play(board, take_bit(&moves)), limit - nodes);
    return nodes;
}
