/* Records of version 2: the claim, and then its two trees, with a word to a step. */
#ifndef OUTFLANK_VERIFY_VERSION_2_H
#define OUTFLANK_VERIFY_VERSION_2_H

#include "tasks/verify/ledger.h"

enum { FURTHEST_CITED = 1 << 18, DEEPEST_TREE = 2 * 64 + 1 /* with a pass before each move */ };

/* A statement whose proof is being read. */
typedef struct Open {
    Statement statement;
    uint64_t unanswered; /* squares */
} Open;

/* The latest finished steps with one number of empties, in a ring once it is full. */
typedef struct Finished {
    Statement *statements;
    size_t held;
    uint64_t count;
} Finished;

typedef struct Trees {
    int trees_left; /* of the record that is being read */
    Claim claim;
    Statement wanted; /* by the next word */
    Open path[DEEPEST_TREE];
    int depth;
    Finished finished[65];
} Trees;

void check_version_2_line(Ledger *ledger, Trees *trees, Words *words);

#endif
