/* Remembers recent steps, so that a transposition can cite one instead of being proven again. The
 * memory is bounded: a step that was forgotten is simply written twice. */
#ifndef OUTFLANK_CERTIFICATE_CITATIONS_H
#define OUTFLANK_CERTIFICATE_CITATIONS_H

#include "board/board.h"

/* What a step proves: that the score is at least `bound`, or that it is at most `bound`. */
typedef struct ClaimedBound {
    Board board;
    uint8_t side;
    bool at_least;
    int8_t bound;
} ClaimedBound;

typedef struct CitableStep CitableStep;

/* A hash table of the steps with one number of empties. */
typedef struct StepTable {
    CitableStep *slots;
    int slot_bits;
    uint64_t count;
} StepTable;

/* It starts as {0}. */
typedef struct Citations {
    StepTable by_empties[65];
} Citations;

void citations_free(Citations *citations);

/* False if memory is refused. */
bool citations_add(Citations *citations, const ClaimedBound *claimed);

/* The number to cite it by: 1 for the latest step with as many empties. 0 if it is not known. */
uint64_t citations_find(const Citations *citations, const ClaimedBound *claimed);

#endif
