#include "search/routines.h"

#include "order/evaluate.h"
#include "search/move_order.h"
#include "search/search.h"

static ScoredMove prove_board(Worker *worker, Board board, int alpha) {
    Position position = make_position(board);
    return prove_with_move(worker, &position, alpha, board_empties(board));
}

static Estimate selective_board(Worker *worker, Board board, int alpha, int selectivity,
                                int *move) {
    Position position = make_position(board);
    return selective_search(worker, &position, alpha, selectivity, move);
}

static ScoredMove look_ahead_board(Worker *worker, Board board, int depth) {
    Position position = make_position(board);
    return look_ahead(worker, &position, depth, -MAX_SCORE * DISC, MAX_SCORE * DISC);
}

static Evaluation evaluate_board(Worker *worker, Board board) {
    Position position = make_position(board);
    return evaluate_closely(worker, &position);
}

static int prove_score(Worker *worker, Board board, int alpha) {
    Position position = make_position(board);
    return prove(worker, &position, alpha, board_empties(board));
}

static unsigned last_flip_count(Bits own, int square) {
    return last_flips(discs_of(own), &square_tables[square]);
}

const Routines ISA_NAME(search_routines) = {.prove_board = prove_board,
                                            .selective_board = selective_board,
                                            .look_ahead_board = look_ahead_board,
                                            .evaluate_board = evaluate_board,
                                            .prove_score = prove_score,
                                            .inputs = read_inputs,
                                            .evaluate_proofs = evaluate,
                                            .moves = find_moves,
                                            .flips = find_flips,
                                            .last_flip_count = last_flip_count,
                                            .stable = find_stable};
