/* Iterative deepening of the midgame search, until a search to the end of the game is the better
 * use of the time. */
#ifndef OUTFLANK_ESTIMATE_DEEPENING_H
#define OUTFLANK_ESTIMATE_DEEPENING_H

#include "solver/solve.h"

typedef struct Deepening {
    int depth;          /* the greatest, in plies from the root */
    bool full_width;    /* without ProbCut */
    double solve_nodes; /* predicted, to decide when to hand over; INFINITY for never */
} Deepening;

enum { ANY_DEPTH = MAX_MOVES };

/* Answers ASK_MIDGAME: gives each goal an estimate, even if the search is stopped. */
void deepen_goals(Solve *solve, Deepening deepening);

#endif
