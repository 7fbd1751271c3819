/* The finished steps that a later one may cite, which merges transpositions in bounded memory. */
#ifndef OUTFLANK_CERTIFICATE_CITATIONS_H
#define OUTFLANK_CERTIFICATE_CITATIONS_H

#include "board/board.h"

/* That the score is at least `bound`, or at most. */
typedef struct Thesis {
    Board board;
    uint8_t side;
    bool at_least;
    int8_t bound;
} Thesis;

typedef struct Citable Citable;

/* The steps with one number of empties. */
typedef struct Level {
    Citable *slots;
    int slot_bits;
    uint64_t count;
} Level;

/* It starts as {0}. */
typedef struct Citations {
    Level levels[65];
} Citations;

void citations_free(Citations *citations);

/* False if memory is refused. */
bool citations_add(Citations *citations, const Thesis *thesis);

/* How many steps of its size back it is, or 0 if it cannot be cited. */
uint64_t citations_find(const Citations *citations, const Thesis *thesis);

#endif
