/* Decides statements about scores, by a plain alpha-beta search with rules of its own. */
#ifndef OUTFLANK_VERIFY_LEAVES_H
#define OUTFLANK_VERIFY_LEAVES_H

#include <stddef.h>

#include "verify/words.h"

/* That the position's score is at least `bound`, or at most. */
typedef struct Statement {
    Position position;
    bool at_least;
    int bound;
    int64_t line;
} Statement;

typedef struct Searchers {
    int threads;

    /* Asked often, on the calling thread; false stops the search. It may be null. */
    bool (*may_go_on)(size_t confirmed, size_t total, void *user);
    void *user;
} Searchers;

typedef struct Findings {
    size_t confirmed;
    const Statement *refuted; /* or null; the search ends at the first */
} Findings;

Findings search_leaves(const Statement *leaves, size_t count, Searchers searchers);

#endif
