#include "search/routines.h"

#include "order/evaluate.h"
#include "search/look_ahead.h"
#include "search/prove.h"
#include "search/rank.h"
#include "search/select.h"

static Choice prove_board(Worker *worker, Board board, int alpha) {
    Child position = child_of(board);
    return prove_with_move(worker, &position, alpha, board_empties(board));
}

static Estimate select_board(Worker *worker, Board board, int alpha, int level, int *move) {
    Child position = child_of(board);
    return select_move(worker, &position, alpha, level, move);
}

static Choice look_ahead_board(Worker *worker, Board board, int depth) {
    Child position = child_of(board);
    return look_ahead(worker, &position, depth, -MAX_SCORE * DISC, MAX_SCORE * DISC);
}

static Outlook assess_board(Worker *worker, Board board) {
    Child position = child_of(board);
    return assess(worker, &position);
}

static int prove_score(Worker *worker, Board board, int alpha) {
    Child position = child_of(board);
    return prove(worker, &position, alpha, board_empties(board));
}

static Answer answer_board(Worker *worker, Board board, int alpha) {
    Child position = child_of(board);
    return cheapest_answer(worker, &position, alpha, 0);
}

static int planned_cost(Worker *worker, Board board, int alpha) {
    Child position = child_of(board);
    if (stability_bound(worker, board, alpha) < alpha)
        return 0;
    return position.moves ? planned_prospect(worker, &position, alpha, 1).cost
                          : answer_board(worker, board_after_pass(board), -alpha).cost;
}

static unsigned last_flip_count(Bits own, int square) {
    return last_flips(discs_of(own), &square_tables[square]);
}

const Routines ISA_NAME(search_routines) = {.prove_board = prove_board,
                                            .select_board = select_board,
                                            .look_ahead_board = look_ahead_board,
                                            .assess_board = assess_board,
                                            .prove_score = prove_score,
                                            .answer_board = answer_board,
                                            .planned_cost = planned_cost,
                                            .patterns = pattern_numbers,
                                            .evaluate = evaluate,
                                            .moves = find_moves,
                                            .flips = find_flips,
                                            .last_flip_count = last_flip_count,
                                            .stable = find_stable};
