/* Searches a list of statements on several threads. */
#ifndef OUTFLANK_VERIFY_LEAVES_H
#define OUTFLANK_VERIFY_LEAVES_H

#include <stddef.h>

#include "tasks/verify/search.h"

typedef struct Searchers {
    int threads;

    /* Asked often, on the calling thread; false stops the search. It may be null. */
    bool (*may_go_on)(size_t confirmed, size_t total, void *user);
    void *user;
} Searchers;

typedef struct Findings {
    size_t confirmed;
    const Statement *refuted; /* or null; the search ends at the first */
    bool stopped;             /* if neither that nor a refutation ended it early, memory ran out */
} Findings;

Findings search_leaves(const Statement *leaves, size_t count, Searchers searchers);

#endif
