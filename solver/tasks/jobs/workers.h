/* Which worker has which job, how fast they go, and so how large a job should be. */
#ifndef OUTFLANK_JOBS_WORKERS_H
#define OUTFLANK_JOBS_WORKERS_H

#include "tasks/jobs/schedule.h"

/* A smaller job is mostly overhead. Its time says more about page faults or a busy machine than
 * about its size, and dividing it would only make that worse. */
enum { SMALLEST_JOB_NODES = 20000 };

typedef struct Workers {
    Schedule *schedule;
    Query *queries; /* by worker; an idle one's has no vertex */
    int running_count;
    uint64_t jobs_assigned;
    bool keep_table; /* for the next job */

    double job_seconds;
    double time_factor; /* of that limit: it doubles while jobs overrun before they get going */
    uint64_t nodes;     /* of all jobs so far */
    double timed_nodes, timed_seconds;         /* of the jobs that are large enough to time */
    double proof_nodes, predicted_proof_nodes; /* of the jobs that prove */
} Workers;

/* False if memory is refused. workers_free follows either way. */
bool workers_create(Workers *workers, Schedule *schedule, double job_seconds, bool keep_table);
void workers_free(Workers *workers);

static inline bool worker_is_busy(const Workers *workers, int worker) {
    return workers->queries[worker].vertex != NULL;
}

/* The job that would answer a query. */
outflank_job workers_job(const Workers *workers, Query query);

/* Gives an idle worker a ready job. */
outflank_job workers_start(Workers *workers, int worker, ReadyJob *ready);

/* Makes a busy worker idle, and counts the cost of its job. Divides the job's query if it was too
 * large. */
void workers_finish(Workers *workers, int worker, const outflank_job_result *result);

/* Sets the schedule's size of a job, for a plan that can expect that many workers. */
void workers_size_jobs(Workers *workers, double expected);

/* As outflank_plan_would_divide. */
bool workers_would_divide(const Workers *workers, int worker, double seconds);

/* A prediction of the nodes still to be searched, those of running jobs included. */
double workers_nodes_left(const Workers *workers);

#endif
