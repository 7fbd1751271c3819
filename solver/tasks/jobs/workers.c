#include "tasks/jobs/workers.h"

#include <math.h>
#include <stdlib.h>

#include "tasks/jobs/prices.h"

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

/* A usual speed, which the first second of real work outweighs. */
#define ASSUMED_NODES 2e6
#define ASSUMED_SECONDS 0.1

bool workers_create(Workers *workers, Schedule *schedule, double job_seconds, bool keep_table) {
    *workers = (Workers){.schedule = schedule,
                         .queries = calloc(schedule->workers, sizeof(Query)),
                         .keep_table = keep_table,
                         .job_seconds = job_seconds,
                         .time_factor = 1,
                         .timed_nodes = ASSUMED_NODES * schedule->worker_threads,
                         .timed_seconds = ASSUMED_SECONDS};
    return workers->queries != NULL;
}

void workers_free(Workers *workers) {
    free(workers->queries);
}

static double nodes_in(const Workers *workers, double seconds) {
    return seconds * workers->timed_nodes / workers->timed_seconds;
}

static double least_shared_job_nodes(const Schedule *schedule) {
    return LEAST_SHARED_JOB_NODES * schedule->worker_threads;
}

/* The finished proofs correct the evaluator, the more so the more of the whole they are. */
double workers_nodes_left(const Workers *workers) {
    double predicted = root_unproven_nodes(workers->schedule->root);
    double prior = predicted / 20 + 1;
    return predicted * (workers->proof_nodes + prior) / (workers->predicted_proof_nodes + prior);
}

/* Predictions are loose, so a job aims at half of its time. */
void workers_size_jobs(Workers *workers, double expected) {
    Schedule *schedule = workers->schedule;
    schedule->job_nodes = fmax(nodes_in(workers, workers->job_seconds / 2), SMALLEST_JOB_NODES);
    if (schedule->workers == 1)
        return;
    double left = workers_nodes_left(workers);
    double share = left / (fmax(expected, 1) * JOBS_PER_WORKER);
    double balance =
        fmin(sqrt(BALANCE * (left + (double)workers->nodes)), CROWDED_JOB_NODES * expected);
    double least = fmax(least_shared_job_nodes(schedule), balance * schedule->worker_threads);
    schedule->job_nodes = fmin(schedule->job_nodes, fmax(share, least));
}

/* Above a frontier nothing selective is divided, so a search that is too long is cut off at a
 * depth. 0 if it need not be. */
static int look_ahead_depth(const Schedule *schedule, Query query) {
    int empties = board_empties(query.vertex->board);
    if (schedule->frontier == NO_FRONTIER || empties < OVERRUNS_FROM_EMPTIES ||
        (query.level < query.vertex->known.divided_from &&
         predicted_nodes(root_evaluator(schedule->root), query) <= schedule->job_nodes))
        return 0;
    return min_int(SHALLOWEST_LOOK_AHEAD + max_int(empties - schedule->frontier, 0) / 4 * 2,
                   DEEPEST_LOOK_AHEAD);
}

outflank_job workers_job(const Workers *workers, Query query) {
    int depth = look_ahead_depth(workers->schedule, query);
    double seconds = driver_seconds_left(&workers->schedule->root->driver);
    if (depth == 0 && board_empties(query.vertex->board) >= OVERRUNS_FROM_EMPTIES)
        seconds = fmin(seconds, workers->job_seconds * workers->time_factor);
    return (outflank_job){.size = sizeof(outflank_job),
                          .position = vertex_position(query.vertex),
                          .alpha = query.alpha,
                          .level = query.level,
                          .depth = depth,
                          .keep_table = workers->keep_table,
                          .time_limit = isinf(seconds) ? 0 : fmax(seconds, 1e-9)};
}

outflank_job workers_start(Workers *workers, int worker, ReadyJob *ready) {
    Query query = ready->query;
    assert(offer_is_open(&workers->schedule->offers, ready) && !worker_is_busy(workers, worker));
    outflank_job job = workers_job(workers, query);
    ready->taken = true;
    query.vertex->notes.affinity = worker;
    for (Vertex *above = query.vertex->notes.reached_from; above && above->notes.affinity == NOBODY;
         above = above->notes.reached_from)
        above->notes.affinity = worker;
    query.vertex->notes.running |= alpha_bit(query.alpha);
    workers->queries[worker] = query;
    workers->running_count++;
    workers->jobs_assigned++;
    workers->keep_table = true;
    return job;
}

static void count_cost(Workers *workers, Query query, const outflank_job_result *result) {
    workers->nodes += result->nodes;
    if (result->nodes >= SMALLEST_JOB_NODES && result->seconds > 0) {
        workers->timed_nodes += (double)result->nodes;
        workers->timed_seconds += result->seconds;
    }
    if (query.level == PROOF_LEVEL) {
        workers->proof_nodes += (double)result->nodes;
        if (result->outcome == OUTFLANK_JOB_DONE)
            workers->predicted_proof_nodes +=
                predicted_nodes(root_evaluator(workers->schedule->root), query);
    }
}

void workers_finish(Workers *workers, int worker, const outflank_job_result *result) {
    Root *root = workers->schedule->root;
    Query query = workers->queries[worker];
    assert(query_is_running(query));
    workers->queries[worker].vertex = NULL;
    workers->running_count--;
    query.vertex->notes.running &= ~alpha_bit(query.alpha);
    vertex_touch(query.vertex);
    count_cost(workers, query, result);

    /* To meet the solve's own time limit says nothing about a job's size. */
    bool overran =
        result->outcome == OUTFLANK_JOB_OVERRAN && driver_seconds_left(&root->driver) > 0;
    bool got_going = result->nodes >= SMALLEST_JOB_NODES;
    if (overran && got_going)
        graph_divide(root->graph, query.vertex, query.level);
    workers->time_factor = overran && !got_going ? 2 * workers->time_factor : 1;
}

bool workers_would_divide(const Workers *workers, int worker, double seconds) {
    const Schedule *schedule = workers->schedule;
    double size =
        fmax(schedule->job_nodes, least_shared_job_nodes(schedule)) * workers->time_factor;
    return board_empties(workers->queries[worker].vertex->board) >= OVERRUNS_FROM_EMPTIES &&
           nodes_in(workers, seconds) > PATIENCE * size;
}
