/* Searches a batch of leaves on several threads. */
#ifndef OUTFLANK_VERIFY_LEAVES_H
#define OUTFLANK_VERIFY_LEAVES_H

#include <stddef.h>

#include "tasks/verify/search.h"

typedef struct Searchers {
    int threads;

    /* Asked often, on the calling thread, with `confirmed` as in LeafResults. False stops the
     * search. It may be null. */
    bool (*may_go_on)(size_t confirmed, size_t total, void *user);
    void *user;
} Searchers;

typedef struct LeafResults {
    size_t confirmed;            /* the leaves from the first up to this count are all true */
    const ClaimedBound *refuted; /* or null; the search ends at the first */
    bool stopped;                /* an early end without this or a refutation means no memory */
} LeafResults;

LeafResults search_leaves(const ClaimedBound *leaves, size_t count, Searchers searchers);

#endif
