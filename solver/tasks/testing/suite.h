/* Running the stages within the time limit. */
#ifndef OUTFLANK_TESTING_SUITE_H
#define OUTFLANK_TESTING_SUITE_H

#include "tasks/testing/tester.h"

/* Fills the verdict. False if no stage is left. */
bool run_next_stage(outflank_tester *tester);

#endif
