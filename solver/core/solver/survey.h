/* What prediction and the job planner need of the evaluator. This header is not installed. */
#ifndef OUTFLANK_SOLVER_SURVEY_H
#define OUTFLANK_SOLVER_SURVEY_H

#include "board/board.h"
#include "outflank/solve.h"

/* The evaluator's view of a position and an alpha. None of it is proven. */
typedef struct Impression {
    double value;        /* the likely score, in discs */
    double chance_above; /* that the score is above alpha */
    double log_nodes;    /* natural log of the nodes to prove it below alpha, if it is */
    double log_nodes_above;
    double rank; /* of the move that leads here, by proof_rank: the lowest is tried first */
} Impression;

/* Takes about as long as a few nodes. Safe from any thread, even while the solver is in use. */
Impression survey_impression(const outflank_solver *solver, Board board, int alpha);

#endif
