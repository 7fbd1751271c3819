/* `solve --frontier`: lists what remains to be proven, for others to solve. */
#ifndef OUTFLANK_CLI_SOLVE_FRONTIER_H
#define OUTFLANK_CLI_SOLVE_FRONTIER_H

#include "frame/frame.h"
#include "solve/back_end.h"

extern const Option frontier_options[];

/* Prints the subproblems that any record still needs. Once there is none, it prints the answers,
 * which the store has by then. */
void solve_above_frontier(const LongSolves *long_solves, outflank_solver *solver, Input *input);

#endif
