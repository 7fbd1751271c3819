/* The order in which a node's moves are tried. It changes the time taken, never a score. */
#ifndef OUTFLANK_SEARCH_MOVE_ORDER_H
#define OUTFLANK_SEARCH_MOVE_ORDER_H

#include "search/node.h"
#include "search/proof_estimate.h"

#define evaluate_closely ISA_NAME(evaluate_closely)
#define evaluate_position ISA_NAME(evaluate_position)
#define static_proof_estimate ISA_NAME(static_proof_estimate)
#define order_children ISA_NAME(order_children)

enum { BEYOND_ANY_VALUE = (MAX_SCORE + 1) * DISC };

Evaluation evaluate_position(Worker *worker, const Position *position, int alpha);

/* By the large evaluator at any size, and without the costs. */
Evaluation evaluate_closely(Worker *worker, const Position *position);

/* For a proof that the score is below alpha, by the evaluator alone. */
ProofEstimate static_proof_estimate(Worker *worker, const Position *position, int alpha);

/* Gives each child a sort key from its predicted proof: see proof_sort_key. */
void order_children(Worker *worker, Node *node, bool all_node);

/* Whether the evaluator is likely to save more than it costs. The subtree at stake grows with the
 * empties, and with the replies to the move that the scorer likes best. */
ALWAYS_INLINE bool worth_evaluating(const Tuning *tuning, const Node *node, BestTwo best_two) {
    int replies = count_bits(node->children[key_index(best_two.first)].moves);
    return node->count > 1 && node->empties + min_int(replies, 6) / 2 >= tuning->evaluator_from;
}

ALWAYS_INLINE void favour_move(Node *node, int move, int bonus) {
    for (int i = 0; move != NO_MOVE && i < node->count; i++)
        node->children[i].sort_key -= node->children[i].square == move ? bonus : 0;
}

#endif
