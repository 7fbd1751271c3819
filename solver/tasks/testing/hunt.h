/* Finding where a move generator's counts go wrong. */
#ifndef OUTFLANK_TESTING_HUNT_H
#define OUTFLANK_TESTING_HUNT_H

#include "tasks/testing/tester.h"

/* Compares the counts at every depth up to the request's, and fills the verdict. */
void hunt_wrong_count(outflank_tester *tester, outflank_position position,
                      outflank_perft_request request);

#endif
