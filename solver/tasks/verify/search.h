/* Decides a statement about a score, by a plain alpha-beta search. */
#ifndef OUTFLANK_VERIFY_SEARCH_H
#define OUTFLANK_VERIFY_SEARCH_H

#include <stdatomic.h>

#include "tasks/verify/words.h"

/* That the position's score is at least `bound`, or at most. */
typedef struct Statement {
    Position position;
    bool at_least;
    int bound;
    int64_t line;
} Statement;

/* An answer of the search, under the whole question. All zero matches none. */
typedef struct Memory {
    uint64_t own, other;
    int target;
    bool reached;
} Memory;

enum { MEMORY_BITS = 15 };

/* One thread's. */
typedef struct Search {
    const atomic_bool *stopped;          /* once set it stays set, and answers mean nothing */
    void (*now_and_then)(void *context); /* may be null */
    void *context;
    uint64_t nodes;
    Memory memories[1 << MEMORY_BITS];
} Search;

bool is_true(Search *search, const Statement *statement);

#endif
