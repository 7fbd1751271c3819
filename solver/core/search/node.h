/* A position being searched, and its list of moves. */
#ifndef OUTFLANK_SEARCH_NODE_H
#define OUTFLANK_SEARCH_NODE_H

#include "kernels/stability.h"
#include "order/scorer.h"
#include "search/worker.h"

/* A position with what its parent found out about it while ranking. */
typedef struct Position {
    Board board;
    Bits moves;
    int32_t rank; /* lower goes first */
    uint8_t square;
    bool all_node;   /* expected to fail low, so that the order of its own moves hardly matters */
    bool likely_cut; /* may well cut its parent off, so that work on later moves would be wasted */
    int8_t score;    /* for the parent, once searched to its end; NO_SCORE until then */
} Position;

typedef struct Node {
    int alpha;
    int empties;
    int selectivity; /* of a selective pass; 0 in the exact search */
    int count;
    Position children[MAX_MOVES];
} Node;

ALWAYS_INLINE Position make_position(Board board) {
    return (Position){.board = board, .moves = find_moves(board)};
}

/* The two lowest ranks of a node, each with its child's index in the low bits. */
typedef struct BestTwo {
    int first, second;
} BestTwo;

#define NO_BEST_TWO ((BestTwo){INT32_MAX, INT32_MAX})

ALWAYS_INLINE int rank_key(int rank, int index) {
    return rank * MAX_MOVES + index;
}

ALWAYS_INLINE BestTwo best_two_with(BestTwo best_two, int rank, int index) {
    int key = rank_key(rank, index);
    return (BestTwo){min_int(best_two.first, key),
                     min_int(best_two.second, max_int(best_two.first, key))};
}

ALWAYS_INLINE int key_index(int key) {
    return key & (MAX_MOVES - 1);
}

/* Lists the children of a position that has a move, ranked by the scorer. */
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
        int rank = SCORER_UNIT *
                   (score_square(scorer, board, square) + score_replies(scorer, empties, replies));
        node->children[count] = (Position){.board = played_board(child),
                                           .moves = replies,
                                           .rank = rank,
                                           .square = (uint8_t)square,
                                           .score = NO_SCORE};
        best_two = best_two_with(best_two, rank, count++);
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
        best_two = best_two_with(best_two, node->children[i].rank, i);
    return best_two;
}

/* Brings the lowest rank among the children from `first` on to the front of them. */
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

/* An upper bound on the score from the opponent's stable discs, where that may fall below alpha. */
ALWAYS_INLINE int stability_bound(const Worker *worker, Board board, int alpha) {
    if (64 * count_bits(board.other) <
        (MAX_SCORE - alpha) * (32 + worker->tuning.stability_surplus))
        return MAX_SCORE;
    return MAX_SCORE - 2 * opposing_stable_discs(board);
}

#endif
