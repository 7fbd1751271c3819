/* Solving arrays of positions, one to a thread. */
#ifndef OUTFLANK_BATCH_H
#define OUTFLANK_BATCH_H

#include "solve.h"

/* In a table of move scores: not a legal move. */
enum { OUTFLANK_NO_SCORE = -128 };

/* Each array has `count` elements, unless it says otherwise, and belongs to the caller. All but
 * `black` and `white` may be null. */
typedef struct outflank_batch {
    size_t size;
    size_t count;

    const uint64_t *black;
    const uint64_t *white;
    const uint8_t *side;        /* null: Black moves, so the two above are mover and opponent */
    const int8_t *window_lower; /* both or neither; they replace the request's window */
    const int8_t *window_upper;

    /* The results, as in outflank_result. */
    uint8_t *outcome;
    int8_t *lower;
    int8_t *upper;
    int8_t *estimate;
    uint8_t *move;
    uint64_t *nodes;
    uint8_t *pv;        /* OUTFLANK_MAX_PLIES for each position, padded with OUTFLANK_NO_MOVE */
    int8_t *move_lower; /* 64 for each position: the bounds of the move on each square, */
    int8_t *move_upper; /* or OUTFLANK_NO_SCORE */

    /* Called about ten times a second, on the thread that called the library. It may cancel. */
    void (*progress)(size_t done, void *user);
    void *user;

    uint64_t *best_moves; /* as in outflank_result */
} outflank_batch;

/* Solves every position, and returns when all are done. `request` may be null; it gives the window,
 * the time limit for each position and OUTFLANK_KEEP_TABLE. Lines, move scores and best moves are
 * worked out only if there is an array for them.
 *
 * If a position or its window is invalid, nothing is solved or written, and its index goes to
 * *refused, which may be null. A cancel gives OUTFLANK_STOPPED. After that, or a failed allocation,
 * every result is still written, with OUTFLANK_OUTCOME_STOPPED where it is incomplete. The solver
 * stays usable after any failure. */
OUTFLANK_API outflank_status outflank_solve_batch(outflank_solver *solver,
                                                  const outflank_batch *batch,
                                                  const outflank_request *request, size_t *refused);

/* Adjusts `threads` and `hash_bytes` so that every lane gets a table of the same size whatever the
 * number of threads: 64 MiB, or the ceiling if that is less. If the ceiling has no room for so many
 * tables, there are fewer threads. In a batch or a lane of such a solver, the nodes, move and line
 * of a position depend on nothing but it and its request, short of a time limit or
 * OUTFLANK_KEEP_TABLE. Call it before outflank_solver_create; on failure it changes nothing. */
OUTFLANK_API outflank_status outflank_make_repeatable(outflank_config *config);

#endif
