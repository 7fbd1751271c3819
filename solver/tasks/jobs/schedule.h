/* From the root's open questions to the jobs that would answer them. */
#ifndef OUTFLANK_JOBS_SCHEDULE_H
#define OUTFLANK_JOBS_SCHEDULE_H

#include "tasks/jobs/offers.h"

enum { NO_FRONTIER = -1 };

typedef struct Schedule {
    Root *root;
    Offers offers;
    int workers, worker_threads;
    double job_nodes;    /* a query predicted to take more is divided */
    int max_speculation; /* a wrong guess crowds a table and delays real work */
    int frontier;        /* proofs of this many empties or fewer are left to others */

    uint64_t review;     /* counts the reviews */
    uint64_t review_due; /* once the jobs have taken this many nodes */
    uint64_t visits;     /* to vertices, since the last review began */
    uint64_t questions;  /* the root's digest at the last review */
    bool is_cut_short;   /* enough jobs were ready, so not all were listed */
} Schedule;

/* False if memory is refused. schedule_free follows either way. */
bool schedule_create(Schedule *schedule, Root *root, int workers, int worker_threads);
void schedule_free(Schedule *schedule);

void schedule_set_frontier(Schedule *schedule, int empties);

/* Lists the ready jobs afresh. `nodes` are those of all jobs so far. */
void schedule_review(Schedule *schedule, uint64_t nodes);

/* Adds the jobs that follow from what has changed, and visits no other part of the graph. That
 * never takes a job off the list, nor sizes the jobs anew, so now and then it returns false: a
 * review is due instead. */
bool schedule_catch_up(Schedule *schedule, uint64_t nodes, bool any_running);

#endif
