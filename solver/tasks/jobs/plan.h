/* The inside of an outflank_plan: which jobs one record needs next. It searches nothing itself, so
 * one process, many ranks or a simulation can do its jobs. docs/internals/architecture.md has an
 * example. */
#ifndef OUTFLANK_JOBS_PLAN_H
#define OUTFLANK_JOBS_PLAN_H

#include "tasks/jobs/workers.h"

typedef struct outflank_plan {
    Graph graph;       /* what is known; its status is the plan's */
    Root root;         /* what is asked */
    Schedule schedule; /* the jobs that would answer that */
    Workers workers;   /* those that are running */

    Record record;
    outflank_result stored; /* by earlier runs */
    char error[MESSAGE_SIZE / 2];
} Plan;

Record record_of(const outflank_position *position, const outflank_request *request);

/* As outflank_plan_progress, with the nodes of jobs that are not yet reported. */
outflank_progress plan_progress(Plan *plan, uint64_t running_nodes);

#endif
