/* From goals to a result. */
#ifndef OUTFLANK_DRIVER_RESULT_H
#define OUTFLANK_DRIVER_RESULT_H

#include "driver/goal.h"

/* A stopped result that proves nothing. */
outflank_result result_unknown(Board board);

/* The bounds, moves and estimates, with the move scores best first. Its outcome is "stopped".
 * `decided` says whether every goal is. */
outflank_result result_of_goals(const Goal *root, bool decided);

#endif
