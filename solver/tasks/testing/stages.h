/* The stages of the suite, each a series of cases aimed at a kind of bug. */
#ifndef OUTFLANK_TESTING_STAGES_H
#define OUTFLANK_TESTING_STAGES_H

#include "tasks/testing/case.h"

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
