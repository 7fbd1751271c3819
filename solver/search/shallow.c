/* The exact search of small subtrees, with a body for cut nodes and one for all-nodes. */
#include "search/search.h"

#include "search/last_empties.h"

enum {
    SMALLEST = 5,      /* too small for the cache; its children go to last_empties.h */
    ORDER_ALL_FROM = 7 /* below this, a node that is likely to fail low is not worth the scorer */
};

/* Here a key holds a square rather than an index, and a move is played only when its turn comes. */
ALWAYS_INLINE int first_by_squares(const Scorer *scorer, Board board, Bits moves) {
    int first = INT32_MAX;
    do {
        int square = take_bit(&moves);
        first = min_int(first, rank_key(score_square(scorer, board, square), square));
    } while (moves);
    return key_index(first);
}

/* Also plays each move that comes near the best, to count its replies and look it up. */
NEVER_INLINE int first_by_replies(Worker *worker, Board board, Bits moves, int alpha, int empties) {
    const Scorer *scorer = &worker->weights->scorer;
    int keys[MAX_MOVES];
    int count = 0;
    int first = INT32_MAX;
    do {
        int square = take_bit(&moves);
        keys[count] = rank_key(score_square(scorer, board, square), square);
        first = min_int(first, keys[count++]);
    } while (moves);
    int reach = first + rank_key(worker->tuning.replies_gap, 0);
    int contenders = 0;
    for (int i = 0; i < count; i++) {
        int key = keys[i];
        keys[contenders] = key;
        contenders += key <= reach;
    }
    if (contenders == 1)
        return key_index(first);
    first = INT32_MAX;
    for (int i = 0; i < contenders; i++) {
        Played child = play(board, key_index(keys[i]));
        if (cache_probe(cache_key(&worker->cache, played_board(child)), -alpha) < -alpha)
            return key_index(keys[i]);
        int for_replies = score_replies(scorer, empties, played_moves(child));
        first = min_int(first, keys[i] + rank_key(for_replies, 0));
    }
    return key_index(first);
}

ALWAYS_INLINE int first_move(Worker *worker, Board board, Bits moves, int alpha, int empties,
                             bool cut_node) {
    if (cut_node && empties > SMALLEST && empties >= worker->tuning.replies_from)
        return first_by_replies(worker, board, moves, alpha, empties);
    if (cut_node || empties >= ORDER_ALL_FROM)
        return first_by_squares(&worker->weights->scorer, board, moves);
    Bits odd = moves & odd_quadrants(board_empty_squares(board));
    return first_bit(odd ? odd : moves);
}

/* One body, compiled for each kind of node, so that each has its own branches to predict. */
typedef int NodeSearch(Worker *worker, Board board, Bits moves, int alpha, int empties);
static NodeSearch prove_cut_node, prove_all_node, prove_smallest_cut_node, prove_smallest_all_node;

ALWAYS_INLINE int prove_expected(bool cut_node, Worker *worker, Board board, Bits moves, int alpha,
                                 int empties) {
    if (empties == SMALLEST)
        return (cut_node ? prove_smallest_cut_node : prove_smallest_all_node)(worker, board, moves,
                                                                              alpha, SMALLEST);
    return (cut_node ? prove_cut_node : prove_all_node)(worker, board, moves, alpha, empties);
}

ALWAYS_INLINE int prove_child(Worker *worker, Played child, int alpha, int empties, bool cut_node) {
    worker->nodes++;
    Board board = played_board(child);
    if (empties >= SMALLEST)
        return prove_expected(cut_node, worker, board, played_moves(child), alpha, empties);
    int ceiling = cut_node ? MAX_SCORE : stability_bound(worker, board, alpha);
    if (ceiling < alpha)
        return ceiling;
    return solve_4(&worker->nodes, child.own, child.other, alpha, board_empty_squares(board));
}

/* Moves that are likely to fail, so that the order after `square` is not worth finding. */
ALWAYS_INLINE int prove_all_moves(Worker *worker, Board board, Bits moves, int alpha, int empties,
                                  int square) {
    for (int best = NO_SCORE;; square = first_bit(moves)) {
        moves ^= bit(square);
        best = max_int(best, -prove_child(worker, play(board, square), -alpha, empties - 1, true));
        if (!moves || UNLIKELY(best > alpha))
            return best;
    }
}

NEVER_INLINE int prove_after_failure(Worker *worker, Board board, Bits moves, int alpha,
                                     int empties) {
    return prove_all_moves(worker, board, moves, alpha, empties,
                           first_move(worker, board, moves, alpha, empties, true));
}

ALWAYS_INLINE int prove_moves(Worker *worker, Board board, Bits moves, int alpha, int empties,
                              bool cut_node) {
    int square = first_move(worker, board, moves, alpha, empties, cut_node);
    if (!cut_node)
        return prove_all_moves(worker, board, moves, alpha, empties, square);
    moves ^= bit(square);
    int first = -prove_child(worker, play(board, square), -alpha, empties - 1, false);
    int best = first;
    if (UNLIKELY(first < alpha) && moves)
        best = max_int(first, prove_after_failure(worker, board, moves, alpha, empties));
    if (best > alpha)
        tally_cutoff(worker, empties, best == first);
    return best;
}

ALWAYS_INLINE int prove_node(Worker *worker, Board board, Bits moves, int alpha, int empties,
                             bool cut_node) {
    tally(worker, empties, COUNT_VISITS, 1);
    int ceiling = cut_node ? MAX_SCORE : stability_bound(worker, board, alpha);
    if (ceiling < alpha) {
        tally(worker, empties, COUNT_STABILITY_CUTS, 1);
        return ceiling;
    }
    if (UNLIKELY(!moves)) {
        Position passed = make_position(board_after_pass(board));
        if (!passed.moves)
            return board_final_score(board);
        worker->nodes++;
        return -prove_expected(!cut_node, worker, passed.board, passed.moves, -alpha, empties);
    }
    if (empties == SMALLEST)
        return prove_moves(worker, board, moves, alpha, empties, cut_node);
    CacheKey key = cache_key(&worker->cache, board);
    int score = cache_probe(key, alpha);
    if (score != alpha) {
        tally(worker, empties, COUNT_TABLE_CUTS, 1);
        return score;
    }
    score = prove_moves(worker, board, moves, alpha, empties, cut_node);
    cache_store(key, score, alpha);
    return score;
}

#define NODE_SEARCH(name, which_empties, cut_node)                                           \
    NEVER_INLINE int name(Worker *worker, Board board, Bits moves, int alpha, int empties) { \
        ASSUME(which_empties);                                                               \
        return prove_node(worker, board, moves, alpha, empties, cut_node);                   \
    }

NODE_SEARCH(prove_cut_node, empties > SMALLEST, true)
NODE_SEARCH(prove_all_node, empties > SMALLEST, false)
NODE_SEARCH(prove_smallest_cut_node, empties == SMALLEST, true)
NODE_SEARCH(prove_smallest_all_node, empties == SMALLEST, false)

int prove_shallow(Worker *worker, const Position *position, int alpha, int empties) {
    if (empties < SMALLEST)
        return solve_last_empties(&worker->nodes, position->board, alpha);
    return prove_expected(!position->all_node, worker, position->board, position->moves, alpha,
                          empties);
}
