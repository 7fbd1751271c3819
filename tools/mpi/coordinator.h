/* Rank 0's thread that plans, hands out jobs and keeps the checkpoint. It sleeps between events. */
#ifndef OUTFLANK_MPI_COORDINATOR_H
#define OUTFLANK_MPI_COORDINATOR_H

#include "mpi/ranks.h"
#include "solve/back_end.h"

typedef struct Coordinator Coordinator;

/* It has the ranks to itself until it is stopped. `solver` lends its evaluator.
 * Null after a failure, which is reported. */
Coordinator *coordinator_start(Ranks *ranks, const LongSolves *settings,
                               const outflank_solver *solver);

/* No solve may be under way. Null is allowed. */
void coordinator_stop(Coordinator *coordinator);

/* Like outflank_store_solve. The more threads are in here, the more records are worked on at once.
 * The callback comes from the coordinator's thread. */
outflank_status coordinator_solve(Coordinator *coordinator, const outflank_position *position,
                                  const outflank_request *request, outflank_result *result);

#endif
