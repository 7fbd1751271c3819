/* Making a result out of proven bounds, for the root driver and the job planner alike. */
#ifndef OUTFLANK_SEARCH_RESULT_H
#define OUTFLANK_SEARCH_RESULT_H

#include "board/board.h"
#include "outflank/solve.h"

/* A stopped result that proves nothing. */
outflank_result result_unknown(Board board);

/* Completes a result that has its bounds, move and estimates, and any move scores in the order of
 * the squares: sorts those, best first, and sets the outcome. `decided` says whether all that the
 * request asks is proven, short of the principal variation. */
void result_conclude(outflank_result *result, bool decided);

/* Gives a move that is proven to reach `score`, which is the position's and above -64; NO_MOVE if
 * the game is over. False if it cannot. */
typedef bool (*BestMoveFinder)(void *context, Board board, int score, int *move);

/* Gives an exact result its principal variation, starting with its move. If `find` fails, the
 * result becomes a stopped one. False if the line ends in another score: a contradiction. */
bool result_add_pv(outflank_result *result, Board board, BestMoveFinder find, void *context);

#endif
