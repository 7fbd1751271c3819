/* The usual job of `solve`: answers each record, checks it and prints it. */
#ifndef OUTFLANK_CLI_SOLVE_EXACT_H
#define OUTFLANK_CLI_SOLVE_EXACT_H

#include "frame/frame.h"
#include "solve/back_end.h"

/* Answers the whole input on the pipeline. */
void solve_all(const LongSolves *long_solves, outflank_solver *solver, Input *input);

/* Answers good items that were read already, one after another. */
void solve_items(const LongSolves *long_solves, outflank_solver *solver, const Item *items,
                 size_t count);

#endif
