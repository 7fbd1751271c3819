/* The order in which a node's moves are tried. It changes the time taken, never a score. */
#ifndef OUTFLANK_SEARCH_RANK_H
#define OUTFLANK_SEARCH_RANK_H

#include "search/node.h"
#include "search/prospect.h"

#define assess ISA_NAME(assess)
#define static_prospect ISA_NAME(static_prospect)
#define planned_prospect ISA_NAME(planned_prospect)
#define cheapest_answer ISA_NAME(cheapest_answer)
#define rank_children ISA_NAME(rank_children)

enum { BEYOND_ANY_VALUE = (MAX_SCORE + 1) * DISC };

Outlook assess(Worker *worker, const Child *position);

/* For a proof that the score is below alpha, by the evaluator alone. */
Prospect static_prospect(Worker *worker, const Child *position, int alpha);

/* The value and the cost by `depth` rounds of that proof: every move, each met by its cheapest
 * answer. The position has a move. */
Prospect planned_prospect(Worker *worker, const Child *position, int alpha, int depth);

/* For a proof that the score is above alpha, with each contender planned for `depth` rounds. */
Answer cheapest_answer(Worker *worker, const Child *position, int alpha, int depth);

/* Gives each child the rank of its prospect. */
void rank_children(Worker *worker, Node *node);

/* Whether the evaluator is likely to save more than it costs. The subtree at stake grows with the
 * empties, and with the replies to the move that the scorer likes best. */
ALWAYS_INLINE bool worth_evaluating(const Tuning *tuning, const Node *node, Front front) {
    int replies = count_bits(node->children[key_index(front.first)].moves);
    return node->count > 1 && node->empties + min_int(replies, 6) / 2 >= tuning->evaluator_from;
}

ALWAYS_INLINE void favour_move(Node *node, int move, int bonus) {
    for (int i = 0; move != NO_MOVE && i < node->count; i++)
        node->children[i].rank -= node->children[i].square == move ? bonus : 0;
}

#endif
