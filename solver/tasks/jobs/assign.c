/* Which worker gets which job, how large the jobs are, and which no longer matter. */
#include <math.h>
#include <stdio.h>

#include "base/sized.h"
#include "tasks/jobs/plan.h"

/* What is left of a plan is cut into about this many jobs for each worker that it can expect. */
#define JOBS_PER_WORKER 30
/* Below this many nodes for each thread, a job costs too much to send away. */
#define LEAST_SHARED_JOB_NODES 1e5
/* Small jobs swamp the coordinator, and large ones lengthen each chain of jobs that wait for one
 * another. The two balance at the root of this times all the nodes, but with few workers the
 * coordinator keeps up once a job has this many for each. */
#define BALANCE 300
#define CROWDED_JOB_NODES 4000
/* While workers are idle, a job is divided once it has run for this many times its size. */
#define PATIENCE 4

/* A small job is never stopped to be divided, so even the shortest limit lets work go on. */
enum { OVERRUNS_FROM_EMPTIES = 13 };

/* Above a frontier, the look-ahead that stands in for a selective search that is too long. */
enum { SHALLOWEST_LOOK_AHEAD = 4, DEEPEST_LOOK_AHEAD = 10 };

static double nodes_in(const Plan *plan, double seconds) {
    return seconds * plan->pace.nodes / plan->pace.seconds;
}

static double least_shared_job_nodes(const Plan *plan) {
    return LEAST_SHARED_JOB_NODES * plan->options.worker_threads;
}

/* Predictions are loose, so jobs aim at a part of their time. */
static void size_jobs(Plan *plan, double workers) {
    plan->job_nodes = fmax(nodes_in(plan, plan->options.job_seconds / 2), SMALLEST_JOB_NODES);
    if (plan->options.workers == 1)
        return;
    double left = targets_nodes_left(plan);
    double share = left / (fmax(workers, 1) * JOBS_PER_WORKER);
    double balance =
        fmin(sqrt(BALANCE * (left + (double)plan->nodes)), CROWDED_JOB_NODES * workers);
    double least = fmax(least_shared_job_nodes(plan), balance * plan->options.worker_threads);
    plan->job_nodes = fmin(plan->job_nodes, fmax(share, least));
}

outflank_status plan_status(Plan *plan, int worker) {
    const Graph *graph = &plan->graph;
    if (graph->status != OUTFLANK_ERROR_CONTRADICTION || plan->error[0])
        return graph->status;
    const char *how = graph->contradiction[0] ? graph->contradiction : "they cannot both hold";
    if (worker == NOBODY)
        snprintf(plan->error, sizeof plan->error, "two proofs contradict each other: %s", how);
    else
        snprintf(plan->error, sizeof plan->error,
                 "the reply of worker %d contradicts what is proven: %s", worker, how);
    if (graph->store)
        graph->store->calls->contradicted(graph->store, plan->error);
    return graph->status;
}

outflank_status outflank_plan_update(Plan *plan, double workers) {
    if (!plan)
        return OUTFLANK_ERROR_ARGUMENT;
    if (!plan_catch_up(plan)) {
        size_jobs(plan, workers);
        plan_review(plan);
    }
    outflank_store *store = plan->graph.store;
    if (store && plan->ready_count > 0)
        graph_check(&plan->graph, store->calls->require_writable(store));
    outflank_status status = plan_status(plan, NOBODY);
    bool done = plan->ready_count == 0 && plan->running_count == 0;
    return status == OUTFLANK_OK && done ? OUTFLANK_END : status;
}

static bool is_worker(const Plan *plan, int worker) {
    return plan && worker >= 0 && worker < plan->options.workers;
}

bool plan_has_job_for(const Plan *plan, int worker) {
    return is_worker(plan, worker) && plan->workers[worker].query.vertex;
}

/* The ready job that suits an idle worker best, or null. */
static ReadyJob *choose(Plan *plan, int worker) {
    if (!is_worker(plan, worker) || plan_has_job_for(plan, worker) ||
        plan->graph.status != OUTFLANK_OK)
        return NULL;
    return offers_choose(plan, worker);
}

outflank_offer outflank_plan_offer(Plan *plan, int worker) {
    const ReadyJob *ready = choose(plan, worker);
    if (!ready || ready->speculation > 0)
        return ready ? OUTFLANK_OFFER_SPECULATIVE : OUTFLANK_OFFER_NONE;
    return ready->affinity == worker ? OUTFLANK_OFFER_NEAR : OUTFLANK_OFFER_NEEDED;
}

outflank_job plan_job(const Plan *plan, Query query) {
    int empties = board_empties(query.vertex->board);
    outflank_job job = {.size = sizeof job,
                        .position = vertex_position(query.vertex),
                        .alpha = query.alpha,
                        .level = query.level,
                        .keep_table =
                            plan->jobs_assigned > 0 || plan->request.flags & OUTFLANK_KEEP_TABLE};
    if (empties < OVERRUNS_FROM_EMPTIES)
        return job;
    if (plan->frontier != NO_FRONTIER && (query.level >= query.vertex->known.divided_from ||
                                          predicted_nodes(plan, query) > plan->job_nodes))
        job.depth = min_int(SHALLOWEST_LOOK_AHEAD + max_int(empties - plan->frontier, 0) / 4 * 2,
                            DEEPEST_LOOK_AHEAD);
    else
        job.time_limit = plan->options.job_seconds * plan->time_factor;
    return job;
}

outflank_job plan_start(Plan *plan, ReadyJob *ready, int worker) {
    Query query = ready->query;
    assert(ready_job_is_open(plan, ready) && !plan_has_job_for(plan, worker));
    outflank_job job = plan_job(plan, query);
    ready->taken = true;
    query.vertex->notes.affinity = worker;
    for (Vertex *above = query.vertex->notes.reached_from; above && above->notes.affinity == NOBODY;
         above = above->notes.reached_from)
        above->notes.affinity = worker;
    query.vertex->notes.running |= alpha_bit(query.alpha);
    plan->workers[worker].query = query;
    plan->running_count++;
    plan->jobs_assigned++;
    return job;
}

Query plan_release(Plan *plan, int worker) {
    Query query = plan->workers[worker].query;
    assert(query_is_running(query));
    plan->workers[worker].query.vertex = NULL;
    plan->running_count--;
    query.vertex->notes.running &= ~alpha_bit(query.alpha);
    vertex_touch(query.vertex);
    return query;
}

outflank_status outflank_plan_assign(Plan *plan, int worker, outflank_job *assigned) {
    if (!is_worker(plan, worker) || plan_has_job_for(plan, worker) || !sized_valid(assigned))
        return OUTFLANK_ERROR_ARGUMENT;
    ReadyJob *ready = choose(plan, worker);
    if (!ready)
        return OUTFLANK_END;
    outflank_job job = plan_start(plan, ready, worker);
    sized_write(assigned, &job, sizeof job);
    return OUTFLANK_OK;
}

bool outflank_plan_needs(Plan *plan, int worker) {
    if (!plan_has_job_for(plan, worker) || plan->graph.status != OUTFLANK_OK)
        return false;
    return plan_still_needs(plan, plan->workers[worker].query);
}

bool outflank_plan_would_divide(const Plan *plan, int worker, double seconds) {
    if (!plan_has_job_for(plan, worker) ||
        board_empties(plan->workers[worker].query.vertex->board) < OVERRUNS_FROM_EMPTIES)
        return false;
    double size = fmax(plan->job_nodes, least_shared_job_nodes(plan)) * plan->time_factor;
    return nodes_in(plan, seconds) > PATIENCE * size;
}
