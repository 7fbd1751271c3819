/* The stages of the suite, each aimed at a kind of bug. A stage is an endless series of cases, and
 * a case is a few questions that depend only on the seed, the stage and the case's number. */
#ifndef OUTFLANK_TESTING_STAGES_H
#define OUTFLANK_TESTING_STAGES_H

#include "base/random.h"
#include "tasks/testing/tester.h"

enum { MOST_QUESTIONS = 20 };

typedef struct Case {
    outflank_tester *tester; /* for its solver */
    Random random;
    int number;
    int size; /* see pace.h */
    int count;
    outflank_question questions[MOST_QUESTIONS];
} Case;

typedef enum StageKind {
    MIXED_SIZES, /* each size comes half as often as the one below */
    WINDOWS,     /* the same, for a program that takes windows */
    LADDER,      /* each size in turn, as far as the time allows */
    TIMED_LADDER
} StageKind;

typedef struct Stage {
    const char *name;
    void (*make)(Case *made);
    StageKind kind;
    int share; /* of the time */
    int least_size, largest_size;
    int cases; /* after which a fast program has seen enough; on a ladder, of each size */
} Stage;

/* From simple to deep. The last has no name. */
extern const Stage test_stages[];

#endif
