/* The public functions of a plan: it is made, hands out jobs, takes their results, and gives the
 * record's result. */
#include "tasks/jobs/plan.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/sized.h"
#include "driver/result.h"
#include "solver/solve.h"

Record record_of(const outflank_position *position, const outflank_request *request) {
    Window window = window_of(request);
    return (Record){.position = *position,
                    .window_lower = window.lower,
                    .window_upper = window.upper,
                    .all_moves = request->flags & OUTFLANK_ALL_MOVES,
                    .with_pv = !(request->flags & OUTFLANK_NO_PV),
                    .best_moves = request->flags & OUTFLANK_BEST_MOVES};
}

static bool read_options(outflank_plan_options *options, const outflank_plan_options *wanted) {
    if (!sized_read(options, sizeof *options, wanted) || !(options->job_seconds >= 0) ||
        options->workers < 0 || options->workers > OUTFLANK_MAX_WORKERS ||
        options->worker_threads < 0)
        return false;
    if (options->job_seconds == 0)
        options->job_seconds = options->store ? options->store->job_seconds : OUTFLANK_JOB_SECONDS;
    options->workers = max_int(options->workers, 1);
    options->worker_threads = max_int(options->worker_threads, 1);
    return true;
}

outflank_status outflank_plan_create(const outflank_solver *solver,
                                     const outflank_position *position,
                                     const outflank_request *wanted_request,
                                     const outflank_plan_options *wanted_options, Plan **created) {
    outflank_request request;
    outflank_plan_options options;
    if (created)
        *created = NULL;
    if (!created || !solver || !read_request(&request, wanted_request) ||
        !read_options(&options, wanted_options))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = outflank_check_position(position);
    if (status != OUTFLANK_OK)
        return status;
    Plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return OUTFLANK_ERROR_MEMORY;
    outflank_store *store = plan->graph.store = options.store;
    plan->record = record_of(position, &request);
    plan->stored.outcome = OUTFLANK_OUTCOME_STOPPED;
    if (store)
        graph_check(&plan->graph, store->calls->read_record(store, &plan->record, &plan->stored));
    if (!root_begin(&plan->root, &plan->graph, solver_evaluator(solver), position, &request) ||
        !schedule_create(&plan->schedule, &plan->root, options.workers, options.worker_threads) ||
        !workers_create(&plan->workers, &plan->schedule, options.job_seconds,
                        request.flags & OUTFLANK_KEEP_TABLE)) {
        outflank_plan_destroy(plan);
        return OUTFLANK_ERROR_MEMORY;
    }
    *created = plan;
    return OUTFLANK_OK;
}

void outflank_plan_destroy(Plan *plan) {
    if (!plan)
        return;
    workers_free(&plan->workers);
    schedule_free(&plan->schedule);
    graph_free(&plan->graph);
    free(plan);
}

const char *outflank_plan_error(const Plan *plan) {
    return plan && plan->error[0] ? plan->error : NULL;
}

static void add_cost(const Plan *plan, outflank_result *result) {
    result->nodes = plan->stored.nodes + plan->workers.nodes;
    result->seconds = plan->stored.seconds + clock_seconds() - plan->root.driver.start;
}

/* With no result, the record is saved as open. */
static void save(Plan *plan, const outflank_result *result) {
    Graph *graph = &plan->graph;
    outflank_result open = result_unknown(plan->root.vertex->board);
    add_cost(plan, &open);
    graph_save(graph);
    if (graph_can_save(graph))
        graph_check(graph, graph->store->calls->write_record(graph->store, &plan->record,
                                                             result ? result : &open));
}

/* The first failure, if any. A new contradiction is put into words, naming the worker whose reply
 * showed it unless that is NOBODY, and the store is told. */
static outflank_status plan_status(Plan *plan, int worker) {
    const Graph *graph = &plan->graph;
    if (graph->status != OUTFLANK_ERROR_CONTRADICTION || plan->error[0])
        return graph->status;
    Premises suspects = graph->contradiction.suspects;
    const char *how =
        graph->contradiction.text[0] ? graph->contradiction.text : "they cannot both hold";
    if (worker == NOBODY || suspects)
        snprintf(plan->error, sizeof plan->error, "two %s contradict each other: %s",
                 suspects ? "bounds" : "proofs", how);
    else
        snprintf(plan->error, sizeof plan->error,
                 "the reply of worker %d contradicts what is proven: %s", worker, how);
    save(plan, NULL);
    if (graph->store)
        graph->store->calls->contradicted(graph->store, suspects ? how : plan->error, suspects);
    return graph->status;
}

/* By an earlier run. */
static bool was_finished(const Plan *plan) {
    return plan->stored.outcome != OUTFLANK_OUTCOME_STOPPED;
}

outflank_status outflank_plan_update(Plan *plan, double expected_workers) {
    if (!plan)
        return OUTFLANK_ERROR_ARGUMENT;
    Schedule *schedule = &plan->schedule;
    Workers *workers = &plan->workers;
    if (!was_finished(plan) &&
        !schedule_catch_up(schedule, workers->nodes, workers->running_count > 0)) {
        root_update(&plan->root);
        workers_size_jobs(workers, expected_workers);
        schedule_review(schedule, workers->nodes);
    }
    outflank_store *store = plan->graph.store;
    if (store && schedule->offers.ready_count > 0)
        graph_check(&plan->graph, store->calls->require_writable(store));
    if (driver_seconds_left(&plan->root.driver) == 0)
        offers_clear(&schedule->offers);
    outflank_status status = plan_status(plan, NOBODY);
    bool done = schedule->offers.ready_count == 0 && workers->running_count == 0;
    return status == OUTFLANK_OK && done ? OUTFLANK_END : status;
}

static bool is_worker(const Plan *plan, int worker) {
    return plan && worker >= 0 && worker < plan->schedule.workers;
}

static bool is_busy(const Plan *plan, int worker) {
    return is_worker(plan, worker) && worker_is_busy(&plan->workers, worker);
}

static bool is_idle(const Plan *plan, int worker) {
    return is_worker(plan, worker) && !worker_is_busy(&plan->workers, worker);
}

/* The ready job that suits an idle worker best, or null. */
static ReadyJob *choose(Plan *plan, int worker) {
    if (!is_idle(plan, worker) || plan->graph.status != OUTFLANK_OK)
        return NULL;
    return offers_choose(&plan->schedule.offers, worker);
}

outflank_offer outflank_plan_offer(Plan *plan, int worker) {
    const ReadyJob *ready = choose(plan, worker);
    if (!ready || ready->speculation > 0)
        return ready ? OUTFLANK_OFFER_SPECULATIVE : OUTFLANK_OFFER_NONE;
    return ready->affinity == worker ? OUTFLANK_OFFER_NEAR : OUTFLANK_OFFER_NEEDED;
}

outflank_status outflank_plan_assign(Plan *plan, int worker, outflank_job *assigned) {
    if (!is_idle(plan, worker) || !sized_valid(assigned))
        return OUTFLANK_ERROR_ARGUMENT;
    ReadyJob *ready = choose(plan, worker);
    if (!ready)
        return OUTFLANK_END;
    outflank_job job = workers_start(&plan->workers, worker, ready);
    sized_write(assigned, &job, sizeof job);
    return OUTFLANK_OK;
}

bool outflank_plan_needs(Plan *plan, int worker) {
    return is_busy(plan, worker) && plan->graph.status == OUTFLANK_OK &&
           root_needs(&plan->root, plan->workers.queries[worker]);
}

bool outflank_plan_would_divide(const Plan *plan, int worker, double seconds) {
    return is_busy(plan, worker) && workers_would_divide(&plan->workers, worker, seconds);
}

static void save_job(Plan *plan, const outflank_job *job, const outflank_job_result *result,
                     int worker) {
    outflank_store *store = plan->graph.store;
    if (graph_can_save(&plan->graph))
        graph_check(&plan->graph,
                    store->calls->log_job(store, &plan->record.position, job, result, worker));
    save(plan, NULL);
}

/* Whether any search could have ended so. */
static bool is_possible(const outflank_job *job, const outflank_job_result *result) {
    outflank_position position = job->position;
    if (result->outcome != OUTFLANK_JOB_DONE)
        return result->outcome == OUTFLANK_JOB_CANCELLED || result->outcome == OUTFLANK_JOB_OVERRAN;
    if (!is_score(result->score) || result->score < job->alpha)
        return is_score(result->score);
    return result->move == NO_MOVE ? job->level < PROOF_LEVEL || outflank_game_over(&position)
                                   : outflank_play(&position, result->move) == OUTFLANK_OK;
}

static void refuse(Plan *plan, const outflank_job *job) {
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&job->position, text);
    snprintf(plan->graph.contradiction.text, sizeof plan->graph.contradiction.text,
             "it has an impossible score or move for %s", text);
    graph_check(&plan->graph, OUTFLANK_ERROR_CONTRADICTION);
}

outflank_status outflank_plan_report(Plan *plan, int worker, const outflank_job_result *given) {
    outflank_job_result result;
    if (!is_busy(plan, worker) || !given || !sized_read(&result, sizeof result, given))
        return OUTFLANK_ERROR_ARGUMENT;
    Query query = plan->workers.queries[worker];
    outflank_job job = workers_job(&plan->workers, query);
    workers_finish(&plan->workers, worker, &result);
    if (!is_possible(&job, &result))
        refuse(plan, &job);
    else if (result.outcome == OUTFLANK_JOB_DONE)
        graph_take_reply(&plan->graph, query.vertex, query.level,
                         bounds_found(query.alpha, result.score, result.move));
    save_job(plan, &job, &result, worker);
    return plan_status(plan, worker);
}

static outflank_result result_so_far(Plan *plan) {
    if (was_finished(plan))
        return plan->stored;
    outflank_result result = root_result(&plan->root);
    add_cost(plan, &result);
    return result;
}

outflank_progress plan_progress(Plan *plan, uint64_t running_nodes) {
    outflank_result known = result_so_far(plan);
    if (known.outcome == OUTFLANK_OUTCOME_ASSUMED) {
        known.lower = -MAX_SCORE;
        known.upper = MAX_SCORE;
    }
    double seconds = clock_seconds() - plan->root.driver.start;
    double left = seconds_to_go(workers_nodes_left(&plan->workers), (double)running_nodes,
                                (double)(plan->workers.nodes + running_nodes) / seconds);
    return (outflank_progress){.size = sizeof(outflank_progress),
                               .lower = known.lower,
                               .upper = known.upper,
                               .estimate = known.estimate,
                               .move = known.estimate_move,
                               .nodes = known.nodes + running_nodes,
                               .seconds = known.seconds,
                               .seconds_left = fmin(left, driver_seconds_left(&plan->root.driver)),
                               .depth = known.depth,
                               .confidence = known.confidence,
                               .pass = OUTFLANK_PASS_JOBS,
                               .done = (int64_t)plan->workers.jobs_assigned -
                                       plan->workers.running_count};
}

outflank_status outflank_plan_progress(Plan *plan, outflank_progress *progress) {
    if (!plan || !sized_valid(progress))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_progress report = plan_progress(plan, 0);
    sized_write(progress, &report, sizeof report);
    return plan_status(plan, NOBODY);
}

outflank_status outflank_plan_finish(Plan *plan, outflank_result *answer) {
    if (!plan || !sized_valid(answer))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_result result = result_so_far(plan);
    if (!was_finished(plan) && plan->graph.status == OUTFLANK_OK)
        save(plan, &result);
    outflank_status status = plan_status(plan, NOBODY);
    if (status == OUTFLANK_ERROR_CONTRADICTION)
        result = result_unknown(plan->root.vertex->board);
    sized_write(answer, &result, sizeof result);
    return status;
}
