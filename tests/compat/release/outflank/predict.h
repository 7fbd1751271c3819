/* What a solve would cost, without solving. None of it is proven. */
#ifndef OUTFLANK_PREDICT_H
#define OUTFLANK_PREDICT_H

#include "solve.h"

typedef struct outflank_prediction {
    size_t size;
    int32_t estimate;                /* the score that the prediction assumes */
    int32_t cpus;                    /* those that `seconds` counts on */
    double nodes;                    /* at least 1, and perhaps more than 64 bits can hold */
    double seconds;                  /* for outflank_solve on this solver */
    double one_thread_seconds;       /* in a batch or a lane */
    double nodes_lower, nodes_upper; /* an 80% interval */
    int64_t extrapolated;            /* 1 if no solve so large was used to fit the prediction */
} outflank_prediction;

/* Of `request`, which may be null, it heeds the window and OUTFLANK_ALL_MOVES. Set prediction->size
 * first. A large position takes some milliseconds. The first calls on a solver also time the
 * machine, with a few tenths of a second of small solves that empty the table, and a lopsided
 * position is really tried for at most a second. A cancel gives OUTFLANK_STOPPED. After a failure
 * the prediction is unchanged. */
OUTFLANK_API outflank_status outflank_predict(outflank_solver *solver,
                                              const outflank_position *position,
                                              const outflank_request *request,
                                              outflank_prediction *prediction);

#endif
