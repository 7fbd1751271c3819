/* `outflank perft --check`: a suite of known counts, put to Outflank or to another program. */
#ifndef OUTFLANK_CLI_PERFT_CHECK_H
#define OUTFLANK_CLI_PERFT_CHECK_H

#include "perft/suite.h"

typedef struct Check {
    const Suite *suite;
    const Counter *counter; /* without a program, Outflank itself is checked */
    bool kinds[KINDS];      /* which columns; exactly one rule for a program */
    uint64_t max_count;     /* larger counts are left out; 0: a limit that takes seconds */
} Check;

void run_check(const Check *check);

#endif
