/* A likely score and move for a position of any size. */
#ifndef OUTFLANK_ESTIMATE_H
#define OUTFLANK_ESTIMATE_H

#include "solve.h"

enum { OUTFLANK_LEAST_CONFIDENCE = 50, OUTFLANK_MOST_CONFIDENCE = 99 };

/* Flags of an estimate, besides OUTFLANK_ALL_MOVES and OUTFLANK_KEEP_TABLE. */
enum {
    OUTFLANK_TO_DEPTH = 1 << 8,  /* use `depth` */
    OUTFLANK_FULL_WIDTH = 1 << 9 /* prune nothing unsafely: slower, and equal to plain minimax */
};

/* Zero is the default for every field but `size`: the best estimate that one second allows. Give a
 * depth or a confidence, not both. A time limit may cut either short. */
typedef struct outflank_estimate_request {
    size_t size;
    uint32_t flags;
    int32_t depth;      /* plies, without passes; 0 is the evaluator alone */
    int32_t confidence; /* percent, from 50 to 99, for a selective search to the end; 0: none */
    double time_limit;  /* seconds, or INFINITY; 0: 1, but none with a depth or a confidence */
    outflank_progress_callback progress;
    void *user;
} outflank_estimate_request;

typedef struct outflank_move_estimate {
    int32_t move;        /* OUTFLANK_NO_MOVE only if the game is over */
    int32_t depth;       /* the plies searched; the empties, if it went to the end */
    int32_t confidence;  /* how often such a value is exactly right, in percent: 0 for a search
                          * that stopped at a depth, and 100 for a proof */
    double value;        /* the likely score */
    double lower, upper; /* the score lies between these about nine times in ten */
} outflank_move_estimate;

typedef struct outflank_estimation {
    size_t size;
    outflank_move_estimate best;
    uint64_t nodes;
    double seconds;
    int32_t move_count; /* with OUTFLANK_ALL_MOVES, best first; a forced pass is one entry */
    outflank_move_estimate moves[64];
} outflank_estimation;

/* Searches on all the solver's threads. `request` may be null. Set estimation->size first. A cancel
 * ends it as the time limit does, with OUTFLANK_OK and what it has. After a failure the estimation
 * is unchanged. */
OUTFLANK_API outflank_status outflank_estimate(outflank_solver *solver,
                                               const outflank_position *position,
                                               const outflank_estimate_request *request,
                                               outflank_estimation *estimation);

#endif
