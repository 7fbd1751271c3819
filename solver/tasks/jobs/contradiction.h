/* Two bounds on one score that cannot both hold. */
#ifndef OUTFLANK_JOBS_CONTRADICTION_H
#define OUTFLANK_JOBS_CONTRADICTION_H

#include "tasks/jobs/bounds.h"

typedef struct Contradiction {
    char text[256];
    Premises suspects; /* the imports that either bound rests on */
} Contradiction;

/* For bounds that cross. */
Contradiction contradiction_in(const outflank_position *position, Bounds bounds);

/* For bounds that do not agree. */
Contradiction contradiction_between(const outflank_position *position, Bounds a, Bounds b);

#endif
