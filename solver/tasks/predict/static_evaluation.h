/* The evaluator's view of a position and an alpha, in plain units. None of it is proven. */
#ifndef OUTFLANK_PREDICT_STATIC_EVALUATION_H
#define OUTFLANK_PREDICT_STATIC_EVALUATION_H

#include "search/evaluator.h"

typedef struct StaticEvaluation {
    double value;           /* the likely score, in discs */
    double chance_above;    /* that the score is above alpha */
    double log_nodes_below; /* natural log of the nodes to prove it below alpha, if it is */
    double log_nodes_above;
    double sort_key; /* of the move that leads here: the search tries the lowest first */
} StaticEvaluation;

/* Takes about as long as a few nodes. */
StaticEvaluation evaluate_statically(const Evaluator *evaluator, Board board, int alpha);

#endif
