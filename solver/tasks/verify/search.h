/* Decides whether a claimed bound is true, by a plain alpha-beta search. */
#ifndef OUTFLANK_VERIFY_SEARCH_H
#define OUTFLANK_VERIFY_SEARCH_H

#include <stdatomic.h>

#include "tasks/verify/words.h"

/* What a step says: that the position's score is at least `bound`, or that it is at most that. */
typedef struct ClaimedBound {
    Position position;
    bool at_least;
    int bound;
    int64_t line; /* of the certificate */
} ClaimedBound;

/* Whether a position reaches a target. The key is the whole position, so no hit is false. */
typedef struct TableEntry {
    uint64_t own, other;
    int target;
    bool reached;
} TableEntry;

enum { TABLE_BITS = 15 };

/* The state of one thread's searches. */
typedef struct Search {
    const atomic_bool *stopped;          /* once set it stays set, and answers mean nothing */
    void (*now_and_then)(void *context); /* may be null */
    void *context;
    uint64_t nodes;
    TableEntry table[1 << TABLE_BITS];
} Search;

bool is_true(Search *search, const ClaimedBound *claimed);

#endif
