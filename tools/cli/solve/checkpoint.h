/* `solve --checkpoint`: sets up the store, if there is one, and the back end. */
#ifndef OUTFLANK_CLI_SOLVE_CHECKPOINT_H
#define OUTFLANK_CLI_SOLVE_CHECKPOINT_H

#include "frame/frame.h"
#include "solve/back_end.h"

extern const Option checkpoint_options[];

typedef void (*SolveJob)(const LongSolves *long_solves, outflank_solver *solver, Input *input);

/* Opens the input, the store and the back end, runs the job, and closes them. */
void run_on_back_end(SolveJob job, Arguments operands, bool repeatable);

#endif
