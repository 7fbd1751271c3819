/* What is known of one position's score. */
#ifndef OUTFLANK_JOBS_BOUNDS_H
#define OUTFLANK_JOBS_BOUNDS_H

#include <assert.h>

#include "driver/goal.h"
#include "outflank/jobs.h"

_Static_assert((int)PROOF_LEVEL == OUTFLANK_PROOF_LEVEL, "jobs have the driver's levels");

typedef struct Bounds {
    int8_t lower, upper;
    uint8_t move; /* achieves `lower`, or is NO_MOVE, as an imported bound may leave it */
    bool lower_imported, upper_imported; /* it rests on a bound that came from elsewhere */
} Bounds;

static inline Bounds bounds_of(int lower, int upper, int move) {
    return (Bounds){.lower = (int8_t)lower, .upper = (int8_t)upper, .move = (uint8_t)move};
}

static inline Bounds no_bounds(void) {
    return bounds_of(-MAX_SCORE, MAX_SCORE, NO_MOVE);
}

/* What a finished null-window search says. */
static inline Bounds bounds_found(int alpha, int score, int move) {
    return score > alpha ? bounds_of(score, MAX_SCORE, move)
                         : bounds_of(-MAX_SCORE, score, NO_MOVE);
}

static inline bool is_score(int64_t score) {
    return -MAX_SCORE <= score && score <= MAX_SCORE && score % 2 == 0;
}

static inline bool bounds_say_anything(Bounds bounds) {
    return bounds.lower > -MAX_SCORE || bounds.upper < MAX_SCORE;
}

static inline bool bounds_imported(Bounds bounds) {
    return bounds.lower_imported || bounds.upper_imported;
}

static inline bool bounds_agree(Bounds a, Bounds b) {
    return a.lower <= b.upper && b.lower <= a.upper;
}

enum { LOWER_IMPROVED = 1, UPPER_IMPROVED = 2 };

/* Takes each fresh bound that is tighter, or else has a move or rests on no import where the known
 * one does not. Returns which it took. */
static inline int bounds_merge(Bounds *known, Bounds fresh) {
    assert(bounds_agree(*known, fresh));
    int improved = 0;
    if (fresh.lower > known->lower ||
        (fresh.lower == known->lower && fresh.lower > -MAX_SCORE && fresh.move != NO_MOVE &&
         (known->move == NO_MOVE || fresh.lower_imported < known->lower_imported))) {
        known->lower = fresh.lower;
        known->move = fresh.move;
        known->lower_imported = fresh.lower_imported;
        improved |= LOWER_IMPROVED;
    }
    if (fresh.upper < known->upper ||
        (fresh.upper == known->upper && fresh.upper_imported < known->upper_imported)) {
        known->upper = fresh.upper;
        known->upper_imported = fresh.upper_imported;
        improved |= UPPER_IMPROVED;
    }
    return improved;
}

/* Only at[PROOF_LEVEL] is proven; the lower levels are estimates from selective searches. */
typedef struct Knowledge {
    Bounds at[LEVELS];
    uint8_t divided_from; /* the lowest level at which it is too large for one job, or LEVELS */
} Knowledge;

/* What every level has if these bounds are all that is known. */
static inline Knowledge knowledge_of(Bounds proven) {
    Knowledge known = {.divided_from = LEVELS};
    for (int level = 0; level < LEVELS; level++)
        known.at[level] = proven;
    return known;
}

/* Fits the levels below this one inside it. An estimate that it contradicts is dropped. */
static inline void overrule_below(Knowledge *known, int level) {
    for (; level > 0; level--) {
        Bounds higher = known->at[level];
        Bounds *estimate = &known->at[level - 1];
        if (estimate->lower <= higher.lower || estimate->lower > higher.upper) {
            estimate->lower = higher.lower;
            estimate->move = higher.move;
        }
        if (estimate->upper > higher.upper || estimate->upper < higher.lower)
            estimate->upper = higher.upper;
        assert(estimate->lower <= estimate->upper);
    }
}

#endif
