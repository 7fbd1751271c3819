/* The root driver: makes a result out of goals: the score, the moves and the line. */
#ifndef OUTFLANK_SEARCH_ROOT_H
#define OUTFLANK_SEARCH_ROOT_H

#include "outflank/solve.h"
#include "search/goal.h"

typedef struct Root {
    Searcher *searcher;
    Board board;
    int window_lower, window_upper;
    bool all_moves;
    bool line;
    Bulletin bulletin;
    outflank_result *result; /* gets all but the nodes and the times */
} Root;

/* Every member of the scheduler calls this once, after searcher_begin. SplitThread 0 leads. */
void root_run(Root *root, int member);

#endif
