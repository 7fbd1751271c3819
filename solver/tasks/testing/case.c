#include "tasks/testing/case.h"

#include <stdlib.h>

void case_add_window(Case *made, Board board, int side, int alpha, int beta) {
    alpha = clamp_int(alpha, -MAX_SCORE, MAX_SCORE);
    beta = clamp_int(beta, -MAX_SCORE, MAX_SCORE);
    if (alpha == beta)
        alpha = beta = 0;
    if (made->count < MOST_QUESTIONS)
        made->questions[made->count++] =
            (outflank_question){position_of(board, side), alpha, beta, 0};
}

void case_add_side(Case *made, Board board, int side) {
    case_add_window(made, board, side, 0, 0);
}

void case_add(Case *made, Board board) {
    case_add_side(made, board, roll(made, 2));
}

/* After a failure it is all zero, and the suite asks nothing more. */
static outflank_result solved(Case *made, Board board, uint32_t flags) {
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    outflank_result result;
    return solve_exactly(made->tester, &position, flags | OUTFLANK_KEEP_TABLE, &result)
               ? result
               : (outflank_result){0};
}

int case_score(Case *made, Board board) {
    return solved(made, board, OUTFLANK_NO_PV).lower;
}

Bits case_best_moves(Case *made, Board board) {
    return solved(made, board, OUTFLANK_NO_PV | OUTFLANK_BEST_MOVES).best_moves;
}

bool has_close_second(Case *made, Board board) {
    int score = case_score(made, board);
    for (Bits moves = board_moves(board); moves;)
        if (-case_score(made, board_play(board, take_bit(&moves))) == score - 2)
            return true;
    return false;
}

/* A board with more empties than the case's size must have no larger a tree than is usual there. */
static int usual_tree(const Case *made) {
    return 8 << min_int(made->size, 12);
}

static bool fits(const Case *made, Board board) {
    return board_empties(board) <= made->size ||
           tree_size(board, usual_tree(made)) <= usual_tree(made);
}

/* Takes back a move, and sometimes a pass too. */
static Board before(Case *made, Board board) {
    Board passed = board_after_pass(board);
    Board found = board;
    for (int i = 0; i < TRIES; i++) {
        Board earlier = !board_moves(passed) && roll(made, 2) ? passed : board;
        int move = take_back(&made->random, &earlier);
        if (move == NO_MOVE || !fits(made, earlier))
            continue;
        found = earlier;
        if (case_best_moves(made, earlier) == bit(move))
            break;
    }
    return found;
}

Board lead_up_to(Case *made, Board board, int plies) {
    for (; plies > 0; plies--)
        board = before(made, board);
    return board;
}

Bits some_empties(Case *made, int count) {
    return draw_empties(&made->random, count, 0);
}

Board even_board(Case *made, Bits empty) {
    return scattered_board(&made->random, empty, 35 + roll(made, 31));
}

Board stable_board(Case *made) {
    return patchy_board(&made->random, some_empties(made, made->size), 15 + roll(made, 70));
}

Board lopsided_board(Case *made) {
    Board board = {0};
    int wanted = MAX_SCORE - 2 * roll(made, 5);
    for (int i = 0; i < TRIES; i++) {
        board = scattered_board(&made->random, some_empties(made, made->size), 2 + roll(made, 12));
        board = roll(made, 2) ? board : board_after_pass(board);
        if (!board_game_over(board) && abs(case_score(made, board)) >= wanted)
            break;
    }
    return board;
}

Board passing_board(Case *made) {
    int plies = roll(made, min_int(made->size, 5));
    Board board = {0};
    for (int i = 0; i < TRIES && board_game_over(board); i++)
        board = without_moves(even_board(made, some_empties(made, made->size - plies)), ~(Bits)0);
    return lead_up_to(made, board, plies);
}

Board any_board(Case *made) {
    switch (roll(made, 10)) {
    case 0:
        return lopsided_board(made);
    case 1:
        return stable_board(made);
    case 2:
        return passing_board(made);
    case 3:
    case 4:
        return even_board(made, some_empties(made, made->size));
    default:
        return played_board(&made->random, made->size);
    }
}

Board game_over_board(Case *made, GameOver kind, int most_empties) {
    int lead = roll(made, 2 * MAX_SCORE + 1) - MAX_SCORE;
    if (kind == FULL)
        return finished_board(&made->random, 0, lead);
    if (kind == WIPE_OUT) {
        Bits discs = ~some_empties(made, roll(made, roll(made, 2) ? 60 : most_empties + 1));
        return lead > 0 ? (Board){discs, 0} : (Board){0, discs};
    }
    if (kind == BLOCKED)
        return finished_board(&made->random, some_empties(made, 1 + roll(made, most_empties)),
                              lead);
    int empties = kind == DRAWN ? 2 + 2 * roll(made, 2) : 1 + roll(made, 4);
    lead = kind == DRAWN ? 0 : (2 - empties % 2) * (lead > 0 ? 1 : -1);
    Board board = {0};
    for (int i = 0; i < 10 * TRIES; i++) {
        board = finished_board(&made->random, some_empties(made, empties), lead);
        if (count_bits(board.own) - count_bits(board.other) == lead)
            break;
    }
    return board;
}
