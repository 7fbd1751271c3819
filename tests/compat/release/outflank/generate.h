/* Seeded positions, from self-play or from given games. docs/datasets.md describes them. */
#ifndef OUTFLANK_GENERATE_H
#define OUTFLANK_GENERATE_H

#include "formats.h"
#include "solve.h"

/* By the estimated score. */
typedef enum outflank_kind {
    OUTFLANK_KIND_ANY = 0,
    OUTFLANK_KIND_MIXED = 1,    /* of three games, two are close and one is lopsided */
    OUTFLANK_KIND_CLOSE = 2,    /* within 8 discs */
    OUTFLANK_KIND_LOPSIDED = 3, /* by 14 or more */
    OUTFLANK_KIND_SET_UP = 4    /* any score, with the discs rearranged as no game leaves them */
} outflank_kind;

enum {
    OUTFLANK_UNIQUE = 1 << 0,    /* no position twice, in any symmetry or colouring */
    OUTFLANK_FROM_GAMES = 1 << 1 /* those of outflank_generator_add_game, and no self-play */
};

enum { OUTFLANK_MOST_PER_GAME = 1024 };

/* Zero is the default for every field but `size` and the empties. */
typedef struct outflank_generation {
    size_t size;
    uint64_t seed;
    uint64_t flags;
    int32_t fewest_empties, most_empties; /* from 1 to 60 */
    int32_t kind;                         /* an outflank_kind */
    int32_t least_margin, most_margin;    /* if the second is above 0: in place of the kind's */
    int32_t per_game; /* the most positions from one game of self-play; 0: one. A game branches a
                       * few moves before the largest size, so more are cheaper and more alike. */
} outflank_generation;

typedef struct outflank_generated {
    outflank_position
        position;  /* just after a move, so its side may have to pass; never finished */
    uint64_t game; /* from 0, in the order played or added */
} outflank_generated;

/* What it gives depends on its options and the solver's weights, and not on the threads or on how
 * many positions are asked for at a time. One thread at a time may use it. */
typedef struct outflank_generator outflank_generator;

/* On success the caller owns *generator; on failure it is set to null. */
OUTFLANK_API outflank_status outflank_generator_create(const outflank_generation *options,
                                                       outflank_generator **generator);

/* Null is allowed. */
OUTFLANK_API void outflank_generator_destroy(outflank_generator *generator);

/* Queues the positions of a game, or a lone position, that suit the options. */
OUTFLANK_API outflank_status outflank_generator_add_game(outflank_generator *generator,
                                                         outflank_solver *solver,
                                                         const outflank_record *game);

/* Gives from 1 to `capacity` positions, and their number. OUTFLANK_END, with none, means that it
 * needs another game, or that self-play has long found nothing new. A cancel gives
 * OUTFLANK_STOPPED, and loses nothing. */
OUTFLANK_API outflank_status outflank_generate(outflank_generator *generator,
                                               outflank_solver *solver,
                                               outflank_generated *positions, size_t capacity,
                                               size_t *count);

#endif
