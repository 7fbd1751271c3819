/* Running one job on a solver. */
#ifndef OUTFLANK_JOBS_RUN_H
#define OUTFLANK_JOBS_RUN_H

#include "outflank/jobs.h"

typedef void JobTick(uint64_t nodes_so_far, void *user);

/* As outflank_run_job on valid arguments. `tick` may be null. */
outflank_status run_job(outflank_solver *solver, const outflank_job *job, JobTick *tick, void *user,
                        outflank_job_result *result);

#endif
