/* The table of positions. A position, in all its symmetries and both colours, has a row for each
 * source and each set of premises. So an import never replaces a proof, and removing a source
 * leaves what the others have said. */
#ifndef OUTFLANK_STORE_POSITIONS_H
#define OUTFLANK_STORE_POSITIONS_H

#include "tasks/store/spelling.h"

/* The tightest of the bounds in some rows. They cross if those rows contradict each other. */
typedef struct SourcedBounds {
    Bounds bounds;
    int64_t lower_source, upper_source;
} SourcedBounds;

typedef struct StoredPosition {
    outflank_position position; /* what the moves below refer to */
    SourcedBounds own;          /* from the rows that rest on no import, */
    SourcedBounds proven;       /* from those that assume nothing, */
    SourcedBounds all;          /* and from all */
    Knowledge known;            /* with the guesses too, unless `all` has crossed */
} StoredPosition;

/* If the store has no row of it, or has failed, the answer says nothing. */
StoredPosition position_read(Database *database, const outflank_position *position);

/* The bounds that hold whatever becomes of the assumed ones, and of an import that is refuted. */
static inline SourcedBounds stored_proof_of(const StoredPosition *stored) {
    return bounds_cross(stored->proven.bounds) ? stored->own : stored->proven;
}

/* What one source says of a position. Both bounds rest on these premises. */
typedef struct Claim {
    int64_t source;
    Premises premises;
    bool imported; /* then it is kept even if it is not news, to outlast what said so before */
    Knowledge known;
} Claim;

/* Adds a claim, even one that contradicts other sources, and returns what was stored before. */
StoredPosition position_add(Database *database, const outflank_position *position,
                            const Claim *claim);

/* Positions are listed a page at a time, so that a slow reader holds no lock. It starts zeroed. */
enum { PAGE_POSITIONS = 64 };

typedef struct PositionPage {
    BoardText last;
    int count;
    StoredPosition positions[PAGE_POSITIONS]; /* each as it was first seen */
} PositionPage;

/* False after the last page, or a failure. */
bool positions_next_page(Database *database, PositionPage *page);

/* The position that a row's `board` and `seen` stand for, and `known` turned to suit it. */
bool position_as_seen(Board board, int64_t seen, outflank_position *position, Knowledge *known);

#endif
