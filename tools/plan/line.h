/* The line of best play, read off the graph. */
#ifndef OUTFLANK_PLAN_LINE_H
#define OUTFLANK_PLAN_LINE_H

#include "plan/plan.h"

/* If the score is exact and a line is wanted, adds the job that finds its next move. */
void line_pursue(Plan *plan);

/* Gives the result its line, from its move and exact score. False if a move is still missing. */
bool line_read(Plan *plan, outflank_result *result);

/* A move that achieves the proven lower bound, or NO_MOVE. */
int proven_move(const Vertex *vertex);

#endif
