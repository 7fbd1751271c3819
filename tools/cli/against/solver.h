/* `solve --against`: testing and timing another solver. */
#ifndef OUTFLANK_CLI_AGAINST_SOLVER_H
#define OUTFLANK_CLI_AGAINST_SOLVER_H

#include "frame/frame.h"

extern const Option against_options[];

void solve_against(Arguments operands);

#endif
