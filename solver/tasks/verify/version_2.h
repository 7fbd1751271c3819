/* Records of version 2: the claim, and then its two trees, with a word to a step. */
#ifndef OUTFLANK_VERIFY_VERSION_2_H
#define OUTFLANK_VERIFY_VERSION_2_H

#include "tasks/verify/checker.h"

enum { FURTHEST_CITED = 1 << 18, DEEPEST_TREE = 2 * 64 + 1 /* with a pass before each move */ };

/* A step whose proof is being read. */
typedef struct OpenStep {
    ClaimedBound claimed;
    uint64_t unanswered; /* the moves whose proofs are still to come */
} OpenStep;

/* The latest finished steps with one number of empties, in a ring once it is full. */
typedef struct FinishedSteps {
    ClaimedBound *bounds;
    size_t held;
    uint64_t count;
} FinishedSteps;

typedef struct Trees {
    int trees_left; /* of the record that is being read */
    Claim claim;
    ClaimedBound wanted; /* what the next word must prove */
    OpenStep path[DEEPEST_TREE];
    int depth;
    FinishedSteps finished[65];
} Trees;

void check_version_2_line(Checker *checker, Trees *trees, Words *words);

#endif
