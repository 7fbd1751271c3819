/* Doing a plan's jobs on one solver, one after another. */
#ifndef OUTFLANK_JOBS_LOCAL_H
#define OUTFLANK_JOBS_LOCAL_H

#include "tasks/jobs/plan.h"

/* Both give the plan's result so far, whatever has failed. `request` is the plan's own. */
outflank_status solve_plan_locally(Plan *plan, outflank_solver *solver,
                                   const outflank_request *request, outflank_result *result);

/* Does only the selective jobs, and then visits the proofs that are wanted at the frontier. Sets
 * frontier->nodes_left. */
outflank_status list_plan_frontier(Plan *plan, outflank_solver *solver,
                                   const outflank_request *request, outflank_frontier *frontier,
                                   outflank_result *result);

#endif
