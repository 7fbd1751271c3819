/* Records of version 1: numbered steps, each with its position, and then the claim. */
#ifndef OUTFLANK_VERIFY_VERSION_1_H
#define OUTFLANK_VERIFY_VERSION_1_H

#include "tasks/verify/checker.h"

typedef struct Step {
    ClaimedBound claimed;
    int move; /* that a lower bound rests on; else MOVE_NONE */
} Step;

/* Those of the record that is being read. */
typedef struct Steps {
    Step *steps;
    size_t count;
} Steps;

void check_version_1_line(Checker *checker, Steps *steps, Words *words);

#endif
