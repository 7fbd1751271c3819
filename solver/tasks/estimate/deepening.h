/* Iterative deepening, until the passes to the end of the game are the better use of the time. */
#ifndef OUTFLANK_ESTIMATE_DEEPENING_H
#define OUTFLANK_ESTIMATE_DEEPENING_H

#include "search/goal.h"
#include "tasks/estimate/midgame.h"

typedef struct Deepening {
    MidgameSearch *search;
    int depth; /* the last; from the root, which is a ply above the goals of its moves */
    bool full_width;
    double solve_nodes; /* predicted, which decides when to hand over; INFINITY for never */
} Deepening;

enum { ANY_DEPTH = MAX_MOVES };

/* Gives each goal an estimate, in place of its look-ahead, even if the search is stopped. */
void goals_deepen(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count,
                  Deepening deepening);

#endif
