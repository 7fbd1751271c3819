/* The life of a plan: it is made, takes the results of jobs, and gives the record's result. */
#include "tasks/jobs/plan.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/sized.h"
#include "search/result.h"
#include "solver/cost.h"
#include "solver/solver.h"
#include "solver/window.h"

/* A usual speed, which the first second of real work outweighs. */
#define ASSUMED_PACE(threads) ((Pace){2e6 * (threads), 0.1})

Record record_of(const outflank_position *position, const outflank_request *request) {
    Window window = window_of(request);
    return (Record){.position = *position,
                    .window_lower = window.lower,
                    .window_upper = window.upper,
                    .all_moves = request->flags & OUTFLANK_ALL_MOVES,
                    .with_pv = !(request->flags & OUTFLANK_NO_PV)};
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
    if (!created || !solver || !solver_read_request(&request, wanted_request) ||
        request.flags & OUTFLANK_BEST_MOVES || !read_options(&options, wanted_options))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = outflank_check_position(position);
    if (status != OUTFLANK_OK)
        return status;
    Plan *plan = malloc(sizeof *plan);
    if (!plan)
        return OUTFLANK_ERROR_MEMORY;
    outflank_store *store = options.store;
    *plan =
        (Plan){.solver = solver,
               .options = options,
               .request = request,
               .record = record_of(position, &request),
               .graph.store = store,
               .job_nodes = INFINITY,
               .max_speculation = options.workers >= OVERLAPS_FROM_WORKERS ? MOST_SPECULATION
                                                                           : options.workers > 1,
               .frontier = NO_FRONTIER,
               .workers = calloc(options.workers, sizeof(Assignment)),
               .pace = ASSUMED_PACE(options.worker_threads),
               .time_factor = 1,
               .started = clock_seconds(),
               .stored.outcome = OUTFLANK_OUTCOME_STOPPED};
    if (store)
        graph_check(&plan->graph, store->calls->read_record(store, &plan->record, &plan->stored));
    if (!plan->workers || !targets_create(plan)) {
        outflank_plan_destroy(plan);
        return OUTFLANK_ERROR_MEMORY;
    }
    for (int i = 0; i < options.workers; i++)
        plan->workers[i].first_ready = NOBODY;
    *created = plan;
    return OUTFLANK_OK;
}

void outflank_plan_destroy(Plan *plan) {
    if (!plan)
        return;
    graph_free(&plan->graph);
    free(plan->ready);
    free(plan->offers);
    free(plan->workers);
    free(plan);
}

const char *outflank_plan_error(const Plan *plan) {
    return plan && plan->error[0] ? plan->error : NULL;
}

static void add_cost(const Plan *plan, outflank_result *result) {
    result->nodes = plan->stored.nodes + plan->nodes;
    result->seconds = plan->stored.seconds + clock_seconds() - plan->started;
}

static void save(Plan *plan, const outflank_result *result) {
    outflank_store *store = plan->graph.store;
    graph_save(&plan->graph);
    if (store && plan->graph.status == OUTFLANK_OK)
        graph_check(&plan->graph, store->calls->write_record(store, &plan->record, result));
}

static void save_job(Plan *plan, const outflank_job *job, const outflank_job_result *result,
                     int worker) {
    outflank_store *store = plan->graph.store;
    if (!store)
        return;
    Bounds proven = vertex_proven(plan->root);
    outflank_result so_far = {.outcome = OUTFLANK_OUTCOME_STOPPED,
                              .lower = proven.lower,
                              .upper = proven.upper,
                              .move = proven.move,
                              .imported = bounds_imported(proven)};
    add_cost(plan, &so_far);
    if (plan->graph.status == OUTFLANK_OK)
        graph_check(&plan->graph,
                    store->calls->log_job(store, &plan->record.position, job, result, worker));
    save(plan, &so_far);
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
    snprintf(plan->graph.contradiction, sizeof plan->graph.contradiction,
             "it has an impossible score or move for %s", text);
    graph_check(&plan->graph, OUTFLANK_ERROR_CONTRADICTION);
}

static void count_cost(Plan *plan, Query query, const outflank_job_result *result) {
    plan->nodes += result->nodes;
    if (result->nodes >= SMALLEST_JOB_NODES && result->seconds > 0) {
        plan->pace.nodes += (double)result->nodes;
        plan->pace.seconds += result->seconds;
    }
    if (query.level == PROOF_LEVEL) {
        plan->proof_nodes += (double)result->nodes;
        if (result->outcome == OUTFLANK_JOB_DONE)
            plan->predicted_proof_nodes += predicted_nodes(plan, query);
    }
}

outflank_status outflank_plan_report(Plan *plan, int worker, const outflank_job_result *given) {
    outflank_job_result result;
    if (!plan_has_job_for(plan, worker) || !given || !sized_read(&result, sizeof result, given))
        return OUTFLANK_ERROR_ARGUMENT;
    Query query = plan_release(plan, worker);
    outflank_job job = plan_job(plan, query);
    bool overran = result.outcome == OUTFLANK_JOB_OVERRAN;
    count_cost(plan, query, &result);
    if (!is_possible(&job, &result))
        refuse(plan, &job);
    else if (result.outcome == OUTFLANK_JOB_DONE)
        graph_learn(&plan->graph, query.vertex, query.level,
                    bounds_found(query.alpha, result.score, result.move));
    else if (overran && result.nodes >= SMALLEST_JOB_NODES)
        graph_divide(&plan->graph, query.vertex, query.level);
    plan->time_factor = overran && result.nodes < SMALLEST_JOB_NODES ? 2 * plan->time_factor : 1;
    save_job(plan, &job, &result, worker);
    return plan_status(plan, worker);
}

static outflank_result result_so_far(Plan *plan) {
    if (plan_was_finished(plan))
        return plan->stored;
    outflank_result result = targets_result(plan);
    add_cost(plan, &result);
    return result;
}

outflank_progress plan_progress(Plan *plan, uint64_t running_nodes) {
    outflank_result known = result_so_far(plan);
    double seconds = clock_seconds() - plan->started;
    double left = predict_seconds_left(targets_nodes_left(plan), (double)running_nodes,
                                       (double)(plan->nodes + running_nodes) / seconds);
    if (plan->request.time_limit > 0)
        left = fmin(left, fmax(plan->request.time_limit - seconds, 0));
    return (outflank_progress){.size = sizeof(outflank_progress),
                               .lower = known.lower,
                               .upper = known.upper,
                               .estimate = known.estimate,
                               .move = known.estimate_move,
                               .nodes = known.nodes + running_nodes,
                               .seconds = known.seconds,
                               .seconds_left = left,
                               .pass = OUTFLANK_PASS_JOBS,
                               .done = (int64_t)plan->jobs_assigned - plan->running_count};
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
    if (!plan_was_finished(plan))
        save(plan, &result);
    outflank_status status = plan_status(plan, NOBODY);
    if (status == OUTFLANK_ERROR_CONTRADICTION)
        result = result_unknown(plan->root->board);
    sized_write(answer, &result, sizeof result);
    return status;
}
