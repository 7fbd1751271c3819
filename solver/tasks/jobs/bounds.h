/* What is known of one position's score. */
#ifndef OUTFLANK_JOBS_BOUNDS_H
#define OUTFLANK_JOBS_BOUNDS_H

#include <assert.h>

#include "driver/goal.h"
#include "outflank/jobs.h"

_Static_assert((int)PROOF_LEVEL == OUTFLANK_PROOF_LEVEL, "jobs have the driver's levels");

/* What a bound rests on besides the store's own searches: a bit for each import, which the store
 * assigns, and ASSUMED if any of those bounds came without a valid checksum. */
typedef uint64_t Premises;

enum { PREMISE_BITS = 63 };
#define ASSUMED ((Premises)1 << PREMISE_BITS)
#define ANY_IMPORT ((Premises)INT64_MAX)

/* 0 for a proof of our own, 1 for one from elsewhere, and 2 for an assumption. */
static inline int premises_doubt(Premises premises) {
    return (premises != 0) + (premises >= ASSUMED);
}

typedef struct Bounds {
    int8_t lower, upper;
    uint8_t move; /* achieves `lower`, or is NO_MOVE, as an imported bound may leave it */
    Premises lower_premises, upper_premises;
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

static inline Premises bounds_premises(Bounds bounds) {
    return bounds.lower_premises | bounds.upper_premises;
}

/* That a score is at least -64, or at most 64, rests on nothing. */
static inline Bounds bounds_resting_on(Bounds bounds, Premises premises) {
    bounds.lower_premises = bounds.lower > -MAX_SCORE ? premises : 0;
    bounds.upper_premises = bounds.upper < MAX_SCORE ? premises : 0;
    return bounds;
}

static inline bool bounds_agree(Bounds a, Bounds b) {
    return a.lower <= b.upper && b.lower <= a.upper;
}

static inline bool bounds_cross(Bounds bounds) {
    return bounds.lower > bounds.upper;
}

static inline void bounds_take_lower(Bounds *known, Bounds fresh) {
    known->lower = fresh.lower;
    known->move = fresh.move;
    known->lower_premises = fresh.lower_premises;
}

static inline void bounds_take_upper(Bounds *known, Bounds fresh) {
    known->upper = fresh.upper;
    known->upper_premises = fresh.upper_premises;
}

/* Leaves out each bound that has any of these premises. */
static inline Bounds bounds_without(Bounds bounds, Premises premises) {
    if (bounds.lower_premises & premises)
        bounds_take_lower(&bounds, no_bounds());
    if (bounds.upper_premises & premises)
        bounds_take_upper(&bounds, no_bounds());
    return bounds;
}

/* A bound is better if it is tighter, or else is surer or brings the move that was missing. */
static inline bool has_better_lower(Bounds fresh, Bounds known) {
    if (fresh.lower != known.lower)
        return fresh.lower > known.lower;
    return fresh.lower > -MAX_SCORE && fresh.move != NO_MOVE &&
           (known.move == NO_MOVE ||
            premises_doubt(fresh.lower_premises) < premises_doubt(known.lower_premises));
}

static inline bool has_better_upper(Bounds fresh, Bounds known) {
    if (fresh.upper != known.upper)
        return fresh.upper < known.upper;
    return premises_doubt(fresh.upper_premises) < premises_doubt(known.upper_premises);
}

/* Takes each fresh bound that is better, and returns whether there was one. */
static inline bool bounds_merge(Bounds *known, Bounds fresh) {
    assert(bounds_agree(*known, fresh));
    bool lower = has_better_lower(fresh, *known);
    bool upper = has_better_upper(fresh, *known);
    if (lower)
        bounds_take_lower(known, fresh);
    if (upper)
        bounds_take_upper(known, fresh);
    return lower || upper;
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
