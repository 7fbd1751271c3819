/* `solve --against`: testing and timing another solver. */
#ifndef OUTFLANK_CLI_AGAINST_SOLVER_H
#define OUTFLANK_CLI_AGAINST_SOLVER_H

#include "frame/frame.h"

extern const Option against_options[];

/* Whether any of those options was given. */
bool against_chosen(void);

/* `other_work` tells that options ask for something besides each position's exact score. */
void solve_against(Arguments operands, bool other_work);

#endif
