/* For a solve that is running out of time: proving the tightest bounds that can still be afforded.
 * It goes in rounds over both bounds of every goal, and each round spends more than the last. */
#ifndef OUTFLANK_DRIVER_TIGHTENING_H
#define OUTFLANK_DRIVER_TIGHTENING_H

#include "driver/question.h"
#include "search/evaluator.h"

/* Efforts are logs of nodes, in 1/NAT. */
typedef struct Tightening {
    int effort; /* the most that a proof of this round may be predicted to take */
    int last_effort;
    int step;                   /* within the round: two for each goal */
    int cautions[MAX_MOVES][2]; /* taken off the effort after overruns, by goal and bound */
} Tightening;

/* It ends once a proof would take much more than that many nodes. */
void tightening_begin(Tightening *tightening, double nodes);

/* False if there is nothing more to try. */
bool tightening_question(Tightening *tightening, const Evaluator *evaluator, Goal *goals, int count,
                         Question *question);

/* False if the answer contradicts a proof. */
bool tightening_take(Tightening *tightening, const Question *question, Answer answer);

#endif
