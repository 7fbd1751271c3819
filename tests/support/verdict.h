/* Holding a result to everything that outflank/solve.h promises of it. */
#ifndef OUTFLANK_TESTS_VERDICT_H
#define OUTFLANK_TESTS_VERDICT_H

#include "board/board.h"
#include "outflank/solve.h"

#define REQUIRE(condition) ((condition) ? (void)0 : convict(#condition, __FILE__, __LINE__))

/* Says what did not hold, and ends the process. */
_Noreturn void convict(const char *condition, const char *file, int line);

/* What can be checked without knowing the score. */
void check_form(Board board, const outflank_request *request, const outflank_result *result);

/* The bounds, the move, the scores of the moves and each step of the line, against the judge. */
void check_truth(Board board, const outflank_result *result);

#endif
