/* The true score of a position, found without the solver under test. */
#ifndef OUTFLANK_TESTS_JUDGE_H
#define OUTFLANK_TESTS_JUDGE_H

#include "board/board.h"

/* Up to here, the judge is a plain alpha-beta search that shares no code with the solver's. Above,
 * it is a second solve: one thread, a cleared table, the default tuning, and never stopped. */
enum { PLAIN_JUDGE_EMPTIES = 14 };

/* Remembers its answers. For one thread only. */
int judge_score(Board board);

#endif
