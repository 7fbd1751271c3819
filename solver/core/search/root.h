/* The root driver: makes a result out of goals: the score, the moves and the principal
 * variation. */
#ifndef OUTFLANK_SEARCH_ROOT_H
#define OUTFLANK_SEARCH_ROOT_H

#include "outflank/solve.h"
#include "search/goal.h"

typedef struct Root {
    Searcher *searcher;
    Board board;
    Window window;
    bool all_moves;
    bool best_moves;
    bool with_pv;
    GoalSearch *solve_goals; /* null for goals_solve */
    void *context;
    Snapshot snapshot;
    Goal goal;               /* as it ended */
    outflank_result *result; /* gets all but the nodes, the times and the estimate's interval */
} Root;

/* Every thread of the scheduler calls this once, after searcher_begin. Thread 0 leads. */
void root_run(Root *root, int thread);

#endif
