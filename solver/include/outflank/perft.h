/* Perft: counting the lines of play from a position. docs/against.md explains the rules. */
#ifndef OUTFLANK_PERFT_H
#define OUTFLANK_PERFT_H

#include "solve.h"

/* An unsigned number of 128 bits: high * 2^64 + low. */
typedef struct outflank_count {
    uint64_t low, high;
} outflank_count;

enum { OUTFLANK_COUNT_TEXT_SIZE = 40 };

/* Writes the number in decimal into `text`, which has room for OUTFLANK_COUNT_TEXT_SIZE bytes. */
OUTFLANK_API outflank_status outflank_count_text(outflank_count count, char *text);

/* Reads decimal digits and nothing else, or gives OUTFLANK_ERROR_SYNTAX. A number past 128 bits
 * gives OUTFLANK_ERROR_LIMIT. */
OUTFLANK_API outflank_status outflank_count_from_text(const char *text, outflank_count *count);

typedef enum outflank_perft_rule {
    OUTFLANK_RULE_LEAVES = 0,    /* a pass is a ply; a game that ends early counts 1 */
    OUTFLANK_RULE_GAMES = 1,     /* a pass is a ply; a game that ends early counts 0 */
    OUTFLANK_RULE_FREE_PASS = 2, /* a pass is no ply; a game that ends early counts 1 */
    OUTFLANK_RULE_ONE_PASS = 3 /* a pass is a ply; a game counts 1 only if it ends one ply early */
} outflank_perft_rule;

/* All three give the same count. */
typedef enum outflank_perft_method {
    OUTFLANK_PERFT_HASHED = 0, /* a position met again, in any symmetry, is looked up */
    OUTFLANK_PERFT_BULK = 1,   /* every node is walked; the last moves are counted, not played */
    OUTFLANK_PERFT_PLAYED = 2  /* every leaf is played */
} outflank_perft_method;

/* The state of a running count. It is valid during the callback only. */
typedef struct outflank_perft_progress {
    size_t size;
    double fraction; /* of the work done, from 0 to 1; an estimate */
    double seconds;
} outflank_perft_progress;

/* Called about ten times a second, on the thread that called the library. It may cancel. */
typedef void (*outflank_perft_callback)(const outflank_perft_progress *progress, void *user);

/* Zero is the default for every field but `size`. */
typedef struct outflank_perft_request {
    size_t size;
    int32_t depth;  /* from 0 to OUTFLANK_MAX_PLIES */
    int32_t rule;   /* an outflank_perft_rule */
    int32_t method; /* an outflank_perft_method */
    outflank_perft_callback progress;
    void *user;
} outflank_perft_request;

typedef struct outflank_move_count {
    int32_t move;
    outflank_count count;
} outflank_move_count;

typedef struct outflank_perft_result {
    size_t size;
    outflank_count count;
    double seconds;
    int32_t move_count; /* 0 at depth 0 and in a finished game; a forced pass is one entry */
    outflank_move_count moves[64]; /* the count under each first move, from a1 to h8 */
} outflank_perft_result;

/* Counts on all the solver's threads. The cache lives for this call only and stays within the
 * solver's hash_bytes; what earlier solves kept in that memory is dropped. Set result->size first.
 * A cancel gives OUTFLANK_STOPPED. After that or a failure the result is unchanged and the solver
 * is still usable. */
OUTFLANK_API outflank_status outflank_perft(outflank_solver *solver,
                                            const outflank_position *position,
                                            const outflank_perft_request *request,
                                            outflank_perft_result *result);

/* The same for the different boards at the ends of the lines that OUTFLANK_RULE_GAMES counts.
 * Rotations and reflections are different boards. The request's rule and method are not used, and
 * the result has no moves. Gives OUTFLANK_ERROR_LIMIT if the boards do not fit in hash_bytes. */
OUTFLANK_API outflank_status outflank_perft_distinct(outflank_solver *solver,
                                                     const outflank_position *position,
                                                     const outflank_perft_request *request,
                                                     outflank_perft_result *result);

#endif
