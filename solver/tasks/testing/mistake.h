/* The usual mistakes of a solver, each known by the answer that it gives where it first shows. */
#ifndef OUTFLANK_TESTING_MISTAKE_H
#define OUTFLANK_TESTING_MISTAKE_H

#include "outflank/testing.h"

/* Whether a fresh program fails again. */
typedef enum Repeats { REPEATS, NEVER_AGAIN, NOT_TRIED } Repeats;

/* What the diagnosis learnt besides the fault. */
typedef struct Evidence {
    Repeats repeats;
    bool needs_earlier_questions;
    bool needs_window;
    bool score_is_right;
    bool right_in_other_colours;
} Evidence;

/* Sets `mistake` and `cause`. */
void name_mistake(outflank_fault *fault, Evidence evidence);

#endif
