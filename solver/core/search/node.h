/* A position being searched, and its list of moves. */
#ifndef OUTFLANK_SEARCH_NODE_H
#define OUTFLANK_SEARCH_NODE_H

#include "kernels/stability.h"
#include "order/scorer.h"
#include "search/worker.h"

/* A position, with what its parent learnt of it while ordering the moves. */
typedef struct Position {
    Board board;
    Bits moves;
    int32_t sort_key; /* among its siblings, the lowest is tried first */
    uint8_t square;   /* of the move that led here */
    bool all_node;    /* expected to fail low, so that the order of its own moves hardly matters */
    bool likely_cut;  /* may well cause a cutoff, which would waste any work on later moves */
    int8_t score;     /* for the parent, once searched to its end; NO_SCORE until then */
} Position;

typedef struct Node {
    int alpha;
    int empties;
    int selectivity; /* of a selective search; 0 in the exact search */
    int count;
    Position children[MAX_MOVES];
} Node;

ALWAYS_INLINE Position make_position(Board board) {
    return (Position){.board = board, .moves = find_moves(board)};
}

/* The two lowest indexed keys of a node. */
typedef struct BestTwo {
    int first, second;
} BestTwo;

#define NO_BEST_TWO ((BestTwo){INT32_MAX, INT32_MAX})

/* A sort key with its index in the low bits, so that one comparison finds both. */
ALWAYS_INLINE int indexed_key(int sort_key, int index) {
    return sort_key * MAX_MOVES + index;
}

ALWAYS_INLINE BestTwo best_two_with(BestTwo best_two, int sort_key, int index) {
    int key = indexed_key(sort_key, index);
    return (BestTwo){min_int(best_two.first, key),
                     min_int(best_two.second, max_int(best_two.first, key))};
}

ALWAYS_INLINE int key_index(int key) {
    return key & (MAX_MOVES - 1);
}

/* Lists the children of a position that has a move, with sort keys from the scorer. */
ALWAYS_INLINE BestTwo node_expand(Node *node, const Weights *weights, const Position *position,
                                  int alpha, int empties) {
    Board board = position->board;
    const Scorer *scorer = &weights->scorer;
    BestTwo best_two = NO_BEST_TWO;
    Bits moves = position->moves;
    int count = 0;
    do {
        int square = take_bit(&moves);
        Played child = play(board, square);
        Bits replies = played_moves(child);
        int sort_key = SCORER_UNIT * (score_square(scorer, board, square) +
                                      score_replies(scorer, empties, replies));
        node->children[count] = (Position){.board = played_board(child),
                                           .moves = replies,
                                           .sort_key = sort_key,
                                           .square = (uint8_t)square,
                                           .score = NO_SCORE};
        best_two = best_two_with(best_two, sort_key, count++);
    } while (moves);
    node->alpha = alpha;
    node->empties = empties;
    node->selectivity = 0;
    node->count = count;
    return best_two;
}

ALWAYS_INLINE BestTwo node_best_two(const Node *node, int first) {
    BestTwo best_two = NO_BEST_TWO;
    for (int i = first; i < node->count; i++)
        best_two = best_two_with(best_two, node->children[i].sort_key, i);
    return best_two;
}

/* One step of a selection sort: swaps the best of the children from `first` on into that place. */
ALWAYS_INLINE Position *pick_next_move(Node *node, int first) {
    Position *children = node->children;
    int lowest = key_index(node_best_two(node, first).first);
    Position chosen = children[lowest];
    children[lowest] = children[first];
    children[first] = chosen;
    return &children[first];
}

NEVER_INLINE int opposing_stable_discs(Board board) {
    return count_bits(find_stable(board_after_pass(board)));
}

/* An upper bound on the score, from the opponent's stable discs. They are counted only if the
 * opponent has enough discs for that bound to have a chance of falling below alpha. */
ALWAYS_INLINE int stability_bound(const Worker *worker, Board board, int alpha) {
    if (64 * count_bits(board.other) <
        (MAX_SCORE - alpha) * (32 + worker->tuning.stability_surplus))
        return MAX_SCORE;
    return MAX_SCORE - 2 * opposing_stable_discs(board);
}

/* The opening of a node that is kept in a cache: the stability cutoff, then the cache's. Returns a
 * bound that answers the question, or else alpha itself. */
ALWAYS_INLINE int cut_without_search(Worker *worker, Board board, CacheKey key, int alpha,
                                     int empties, bool try_stability) {
    tally(worker, empties, COUNT_VISITS, 1);
    int ceiling = try_stability ? stability_bound(worker, board, alpha) : MAX_SCORE;
    if (ceiling < alpha) {
        tally(worker, empties, COUNT_STABILITY_CUTS, 1);
        return ceiling;
    }
    int score = cache_probe(key, alpha);
    tally(worker, empties, COUNT_TABLE_CUTS, score != alpha);
    return score;
}

#endif
