/* A solve that keeps what it proves. This header shows nothing of the library's inside. */
#ifndef OUTFLANK_CHECKPOINT_RESUMABLE_H
#define OUTFLANK_CHECKPOINT_RESUMABLE_H

#include <outflank.h>

#include "checkpoint/database.h"

typedef struct LongSolves {
    Database *database; /* may be null */
    double job_seconds;
    bool never_split; /* solve each record in one piece, and keep only its result */
} LongSolves;

/* Up to this size a record takes a fraction of a second, and is solved in one piece. */
enum { LARGEST_UNSPLIT_RECORD = 18 };

static inline bool solved_whole(const LongSolves *settings, int empties) {
    return settings->never_split || empties <= LARGEST_UNSPLIT_RECORD;
}

/* Like outflank_solve. Any number of threads may be in here, each with its own solver. */
outflank_status resumable_solve(const LongSolves *settings, outflank_solver *solver,
                                const outflank_position *position, const outflank_request *request,
                                outflank_result *result);

#endif
