/* The midgame search: to a fixed depth, on the evaluator. Values and windows are in 1/DISC of a
 * disc. A pass uses no depth. */
#ifndef OUTFLANK_ESTIMATE_MIDGAME_H
#define OUTFLANK_ESTIMATE_MIDGAME_H

#include "search/worker.h"

enum { BEYOND_ANY_MIDGAME_VALUE = MAX_SCORE * DISC + 1 };

/* What the threads of one midgame search share. */
typedef struct Midgame {
    bool prunes;                            /* by ProbCut */
    _Atomic uint8_t killers[MAX_MOVES + 1]; /* the last move to cut, by empties */
} Midgame;

/* Fail-soft. If the worker is aborted, a score above alpha is still what its move achieves, and any
 * other means nothing. A search of depth 0 cannot be aborted, and its move is the scorer's. */
typedef ScoredMove MidgameSearch(Worker *worker, Midgame *midgame, Board board, int depth,
                                 int alpha, int beta);

#endif
