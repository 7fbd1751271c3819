/* Narrowing one goal's score: a few look-aheads, then an iteration of MTD(f) at each selective
 * level, and a last one that proves. Each starts from the estimate of the one before. */
#ifndef OUTFLANK_DRIVER_ITERATION_H
#define OUTFLANK_DRIVER_ITERATION_H

#include "driver/question.h"
#include "search/evaluator.h"

/* How iterations are chosen. */
typedef struct Policy {
    Evaluator evaluator;
    bool every_level;     /* run them all with no budgets, not only those that repay their cost */
    int last_selectivity; /* end with an estimate of this selectivity; 0 to end with a proof */
} Policy;

/* Begins the goal's next iteration, if one is due. False if the goal needs no more questions. */
bool iteration_ready(const Policy *policy, Goal *goal);

/* The open questions of a goal that is ready. Returns how many: at least one. */
int iteration_questions(Goal *goal, Question *questions);

/* Takes an answer, or that the search gave up at its budget. False if it contradicts a proof. */
bool iteration_take(const Question *question, Answer answer);

#endif
