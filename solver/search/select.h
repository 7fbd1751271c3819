/* The selective search: to the end of the game, but trusting the evaluator wherever it is sure.
 * It finds the likely score, and leaves moves for the exact search to try first. */
#ifndef OUTFLANK_SEARCH_SELECT_H
#define OUTFLANK_SEARCH_SELECT_H

#include "search/node.h"

#define select_move ISA_NAME(select_move)

/* `level` is the margin for pruning, from selective_level: a higher one prunes less. `move` gets
 * the best one found. */
Estimate select_move(Worker *worker, const Child *position, int alpha, int level, int *move);

#endif
