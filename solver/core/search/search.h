/* The searches, which are compiled once for each instruction set. worker.h says what the result of
 * a null-window search means. */
#ifndef OUTFLANK_SEARCH_SEARCH_H
#define OUTFLANK_SEARCH_SEARCH_H

#include "search/node.h"

#define prove ISA_NAME(prove)
#define prove_with_move ISA_NAME(prove_with_move)
#define prove_shallow ISA_NAME(prove_shallow)
#define selective_search ISA_NAME(selective_search)
#define look_ahead ISA_NAME(look_ahead)

/* prove.c: the exact search. */
int prove(Worker *worker, const Position *position, int alpha, int empties);

/* For a position of any size. A result above alpha comes with a move that achieves it, unless the
 * game is over. */
ScoredMove prove_with_move(Worker *worker, const Position *position, int alpha, int empties);

/* shallow.c: the exact search of small subtrees. It shares nothing, and cannot be aborted.
 */
int prove_shallow(Worker *worker, const Position *position, int alpha, int empties);

/* selective.c: to the end of the game, with ProbCut. It finds the likely score, and leaves hash
 * moves for the exact search. `selectivity` is ProbCut's margin, from level_selectivity: a higher
 * one prunes less. `move` gets the best one found. */
Estimate selective_search(Worker *worker, const Position *position, int alpha, int selectivity,
                          int *move);

/* look_ahead.c: alpha-beta to a fixed depth on the evaluator, for the root's first guess, ProbCut
 * and look-ahead jobs. Scores and the window are in 1/DISC of a disc. */
ScoredMove look_ahead(Worker *worker, const Position *position, int depth, int alpha, int beta);

#endif
