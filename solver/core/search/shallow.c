/* The exact search of small subtrees, with a body for cut nodes and one for all-nodes. */
#include "search/search.h"

#include "search/last_empties.h"

enum { SMALLEST = 5 }; /* its children go to last_empties.h */

/* The scorer's choice, without playing any move. Here a key holds a square, not an index. */
ALWAYS_INLINE int first_by_squares(const Scorer *scorer, Board board, Bits moves) {
    int first = INT32_MAX;
    do {
        int square = take_bit(&moves);
        first = min_int(first, indexed_key(score_square(scorer, board, square), square));
    } while (moves);
    return key_index(first);
}

/* The moves that come near the best by their squares, as keys. Returns how many. */
ALWAYS_INLINE int list_contenders(const Worker *worker, Board board, Bits moves, int *keys) {
    const Scorer *scorer = &worker->weights->scorer;
    int count = 0;
    int first = INT32_MAX;
    do {
        int square = take_bit(&moves);
        keys[count] = indexed_key(score_square(scorer, board, square), square);
        first = min_int(first, keys[count++]);
    } while (moves);
    int reach = first + indexed_key(worker->tuning.replies_gap, 0);
    int contenders = 0;
    for (int i = 0; i < count; i++) {
        int key = keys[i];
        keys[contenders] = key;
        contenders += key <= reach;
    }
    return contenders;
}

ALWAYS_INLINE int first_move(Worker *worker, Board board, Bits moves, int empties, bool cut_node) {
    if (cut_node || (empties > SMALLEST && empties >= worker->tuning.order_all_from))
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

/* Playing all the moves before searching any lets that work overlap, and the cache's misses too. */
ALWAYS_INLINE int prove_played_ahead(Worker *worker, Board board, Bits moves, int alpha,
                                     int empties, int square) {
    Position children[MAX_MOVES];
    Position *end = children;
    for (;; square = first_bit(moves)) {
        Played played = play(board, square);
        end->board = played_board(played);
        end->moves = played_moves(played);
        prefetch(cache_key(&worker->small_cache, end++->board).line);
        moves ^= bit(square);
        if (!moves)
            break;
    }
    int best = NO_SCORE;
    for (const Position *child = children;;) {
        worker->nodes++;
        best = max_int(
            best, -prove_expected(true, worker, child->board, child->moves, -alpha, empties - 1));
        if (++child == end || UNLIKELY(best > alpha))
            return best;
    }
}

/* Moves that are likely to fail, so that the order after `square` is not worth finding. */
ALWAYS_INLINE int prove_all_moves(Worker *worker, Board board, Bits moves, int alpha, int empties,
                                  int square) {
    if (empties > SMALLEST)
        return prove_played_ahead(worker, board, moves, alpha, empties, square);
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
                           first_by_squares(&worker->weights->scorer, board, moves));
}

/* A cut node's score, given that of its first move and the moves that are left. */
ALWAYS_INLINE int finish_cut_node(Worker *worker, Board board, Bits moves, int alpha, int empties,
                                  int first) {
    int best = first;
    if (UNLIKELY(first < alpha) && moves)
        best = max_int(first, prove_after_failure(worker, board, moves, alpha, empties));
    if (best > alpha)
        tally_cutoff(worker, empties, best == first);
    return best;
}

/* A cut node that can afford to play each contender, to count its replies and look it up. */
NEVER_INLINE int prove_by_replies(Worker *worker, Board board, Bits moves, int alpha, int empties) {
    int keys[MAX_MOVES];
    int count = list_contenders(worker, board, moves, keys);
    Position children[64]; /* by square */
    int first = INT32_MAX;
    worker->nodes++;
    for (int i = 0; i < count; i++) {
        Played played = play(board, key_index(keys[i]));
        Position *child = &children[key_index(keys[i])];
        child->board = played_board(played);
        child->moves = played_moves(played);
        int known = -cache_probe(cache_key(&worker->small_cache, child->board), -alpha);
        if (known > alpha)
            return known;
        int for_replies = score_replies(&worker->weights->scorer, empties, child->moves);
        first = min_int(first, keys[i] + indexed_key(for_replies, 0));
    }
    const Position *child = &children[key_index(first)];
    return finish_cut_node(
        worker, board, moves ^ bit(key_index(first)), alpha, empties,
        -prove_expected(false, worker, child->board, child->moves, -alpha, empties - 1));
}

/* Where a few stable discs are enough, some move often gets them at once, and the scorer cannot
 * tell which. The result is a lower bound, and of use only if it is above alpha. */
NEVER_INLINE int seek_stable_discs(Worker *worker, Board board, Bits moves, int alpha) {
    int floor;
    do
        floor = -stability_bound(worker, played_board(play(board, take_bit(&moves))), -alpha);
    while (moves && floor < alpha);
    worker->nodes += floor > alpha;
    return floor;
}

ALWAYS_INLINE int prove_moves(Worker *worker, Board board, Bits moves, int alpha, int empties,
                              bool cut_node) {
    if (cut_node && UNLIKELY(alpha < worker->tuning.stable_search_below)) {
        int floor = seek_stable_discs(worker, board, moves, alpha);
        if (floor > alpha)
            return floor;
    }
    if (cut_node && empties > SMALLEST && empties >= worker->tuning.replies_from)
        return prove_by_replies(worker, board, moves, alpha, empties);
    int square = first_move(worker, board, moves, empties, cut_node);
    if (!cut_node)
        return prove_all_moves(worker, board, moves, alpha, empties, square);
    return finish_cut_node(worker, board, moves ^ bit(square), alpha, empties,
                           -prove_child(worker, play(board, square), -alpha, empties - 1, false));
}

ALWAYS_INLINE int prove_node(Worker *worker, Board board, Bits moves, int alpha, int empties,
                             bool cut_node) {
    CacheKey key = cache_key(&worker->small_cache, board);
    int score = cut_without_search(worker, board, key, alpha, empties, !cut_node);
    if (score != alpha)
        return score;
    if (UNLIKELY(!moves)) {
        Position passed = make_position(board_after_pass(board));
        if (!passed.moves)
            return board_final_score(board);
        worker->nodes++;
        return -prove_expected(!cut_node, worker, passed.board, passed.moves, -alpha, empties);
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
