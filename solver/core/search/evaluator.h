/* The evaluator, for code outside the search. Any thread may use it, even during a solve. */
#ifndef OUTFLANK_SEARCH_EVALUATOR_H
#define OUTFLANK_SEARCH_EVALUATOR_H

#include "search/routines.h"

typedef struct Evaluator {
    const Routines *routines;
    const Weights *weights;
    const Tuning *tuning;
} Evaluator;

/* By the large evaluator. The costs are those of proofs against `alpha`; NO_ALPHA leaves them out.
 */
static inline Evaluation evaluator_run(const Evaluator *evaluator, Board board, int alpha) {
    const Routines *routines = evaluator->routines;
    return routines->evaluate_proofs(evaluator->weights, LARGE, board, routines->moves(board),
                                     routines->moves(board_after_pass(board)), alpha);
}

/* The log of the nodes that it would take to prove the score above alpha, or below it. */
static inline int proof_cost(const Evaluator *evaluator, Board board, int alpha, bool above) {
    return evaluator_run(evaluator, board, alpha).costs[above ? COST_ABOVE : COST_BELOW];
}

#endif
