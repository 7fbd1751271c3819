/* From a failed question to the smallest that fails, or to the fewest that fail in a row. */
#ifndef OUTFLANK_TESTING_DIAGNOSIS_H
#define OUTFLANK_TESTING_DIAGNOSIS_H

#include "tasks/testing/tester.h"

/* For the last trial that was run, which was wrong or MISBEHAVED. Fills the verdict, with what it
 * has found so far if the time runs out, and leaves the program stopped. */
void diagnose(outflank_tester *tester, Trial failed, Outcome outcome);

#endif
