#include "driver/tightening.h"

#include <math.h>

/* Logs of nodes, in 1/NAT. A proof's budget is its round's effort plus ALLOWANCE. A goal's first
 * bound is tried even if its predicted cost is LONG_SHOT above the effort. */
enum { FIRST_EFFORT = 10 * NAT, EFFORT_GROWTH = NAT, ALLOWANCE = 2 * NAT, LONG_SHOT = 4 * NAT };

void tightening_begin(Tightening *tightening, double nodes) {
    int log_nodes = (int)(NAT * log(1 + nodes));
    *tightening = (Tightening){.effort = min_int(FIRST_EFFORT, log_nodes),
                               .last_effort = log_nodes + ALLOWANCE};
}

/* The alpha nearest to the estimate whose proof is predicted to cost no more than `effort`, or
 * NO_ALPHA. A side with no bound yet starts at the far end, however little that proves. */
static int affordable_alpha(const Evaluator *evaluator, const Goal *goal, bool above, int effort) {
    int step = above ? 2 : -2;
    int loosest = above ? goal->lower + 1 : goal->upper - 1;
    if (goal_decided(goal) || (goal->estimate.discs - loosest) * step < 0)
        return NO_ALPHA;
    if (loosest * step == -2 * (MAX_SCORE - 1))
        return proof_cost(evaluator, goal->board, loosest, above) <= effort + LONG_SHOT ? loosest
                                                                                        : NO_ALPHA;
    int tightest = NO_ALPHA;
    for (int alpha = loosest; (goal->estimate.discs - alpha) * step > 0; alpha += step)
        if (proof_cost(evaluator, goal->board, alpha, above) <= effort)
            tightest = alpha;
    return tightest;
}

/* The side that is ahead proves its bound first, which is likely the cheaper. */
static bool proves_lower_bound(const Tightening *tightening, const Goal *goal) {
    return (goal->estimate.discs >= 0) == (tightening->step % 2 == 0);
}

bool tightening_question(Tightening *tightening, const Evaluator *evaluator, Goal *goals, int count,
                         Question *question) {
    for (;; tightening->step++) {
        if (tightening->step == 2 * count) {
            tightening->step = 0;
            tightening->effort += EFFORT_GROWTH;
        }
        if (tightening->effort > tightening->last_effort)
            return false;
        Goal *goal = &goals[tightening->step / 2];
        bool above = proves_lower_bound(tightening, goal);
        int caution = tightening->cautions[tightening->step / 2][above];
        int alpha = affordable_alpha(evaluator, goal, above, tightening->effort - caution);
        if (alpha != NO_ALPHA) {
            *question = proof_question(goal->board, goal->reached_by, alpha, OUTFLANK_PASS_BOUNDS);
            question->budget = budget_of_log(tightening->effort + ALLOWANCE);
            question->goal = goal;
            return true;
        }
    }
}

bool tightening_take(Tightening *tightening, const Question *question, Answer answer) {
    Goal *goal = question->goal;
    int *caution =
        &tightening->cautions[tightening->step / 2][proves_lower_bound(tightening, goal)];
    tightening->step++;
    if (answer.outcome == GAVE_UP) {
        *caution = min_int(*caution + EFFORT_GROWTH, LONG_SHOT);
        return true;
    }
    *caution = max_int(*caution - EFFORT_GROWTH / 2, -ALLOWANCE / 2);
    return goal_take_proof(goal, question->alpha, answer.score, answer.move);
}
