/* A solve that keeps what it proves: one solver does the plan's jobs, one after another. */
#include "base/sized.h"
#include "search/result.h"
#include "solver/solver.h"
#include "tasks/jobs/plan.h"

/* The arguments that all the calls here share, once they are checked. */
typedef struct StoredSolve {
    outflank_store *store;
    const outflank_position *position;
    outflank_request request;
    outflank_result result;
    Plan *plan;
    double next_report;
} StoredSolve;

static outflank_status begin(StoredSolve *solve, outflank_store *store,
                             const outflank_position *position, const outflank_request *request,
                             const outflank_result *result) {
    *solve = (StoredSolve){
        .store = store, .position = position, .next_report = clock_seconds() + TICK_SECONDS};
    if (!store || !sized_valid(result) || !solver_read_request(&solve->request, request) ||
        solve->request.flags & OUTFLANK_BEST_MOVES)
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = outflank_check_position(position);
    if (status == OUTFLANK_OK)
        solve->result = result_unknown(board_of(position));
    return status;
}

static outflank_status make_plan(StoredSolve *solve, const outflank_solver *solver) {
    outflank_plan_options options = {
        .size = sizeof options, .store = solve->store, .worker_threads = solver->config.threads};
    return outflank_plan_create(solver, solve->position, &solve->request, &options, &solve->plan);
}

/* Gives the caller the plan's result, whatever has failed. */
static outflank_status end_plan(StoredSolve *solve, outflank_status status,
                                outflank_result *result) {
    if (status != OUTFLANK_END && status != OUTFLANK_STOPPED)
        graph_check(&solve->plan->graph, status);
    status = outflank_plan_finish(solve->plan, result);
    outflank_plan_destroy(solve->plan);
    return status;
}

static void report_progress(const outflank_progress *of_job, void *user) {
    StoredSolve *solve = user;
    if (!solve->request.progress || clock_seconds() < solve->next_report)
        return;
    solve->next_report = clock_seconds() + TICK_SECONDS / 2;
    outflank_progress progress = plan_progress(solve->plan, of_job ? of_job->nodes : 0);
    solve->request.progress(&progress, solve->request.user);
}

/* OUTFLANK_STOPPED if the request's time limit or a cancel has ended the solve. */
static outflank_status do_job(StoredSolve *solve, outflank_solver *solver, outflank_job job) {
    double limit = solve->request.time_limit;
    double left = solve->plan->started + limit - clock_seconds();
    bool cut_short = limit > 0 && (job.time_limit == 0 || left < job.time_limit);
    if ((cut_short && left <= 0) || solver_cancelled(solver)) {
        plan_release(solve->plan, 0);
        return OUTFLANK_STOPPED;
    }
    if (cut_short)
        job.time_limit = left;
    outflank_job_result result;
    outflank_status status = run_job_with_ticks(solver, &job, report_progress, solve, &result);
    if (cut_short && result.outcome == OUTFLANK_JOB_OVERRAN)
        result.outcome = OUTFLANK_JOB_CANCELLED; /* which says nothing about its size */
    if (status == OUTFLANK_OK)
        status = outflank_plan_report(solve->plan, 0, &result);
    report_progress(NULL, solve);
    return status;
}

static outflank_status solve_by_plan(StoredSolve *solve, outflank_solver *solver,
                                     outflank_result *result) {
    outflank_status status = make_plan(solve, solver);
    if (status != OUTFLANK_OK)
        return status;
    outflank_job job = {.size = sizeof job};
    while (status == OUTFLANK_OK &&
           (status = outflank_plan_update(solve->plan, 1)) == OUTFLANK_OK &&
           (status = outflank_plan_assign(solve->plan, 0, &job)) == OUTFLANK_OK)
        status = do_job(solve, solver, job);
    return end_plan(solve, status, result);
}

outflank_status outflank_store_find(outflank_store *store, const outflank_solver *solver,
                                    const outflank_position *position,
                                    const outflank_request *request, outflank_result *result) {
    StoredSolve solve;
    outflank_status status = begin(&solve, store, position, request, result);
    if (status != OUTFLANK_OK || !solver)
        return status == OUTFLANK_OK ? OUTFLANK_ERROR_ARGUMENT : status;
    sized_write(result, &solve.result, sizeof solve.result);
    Record record = record_of(position, &solve.request);
    Knowledge known = knowledge_of(no_bounds());
    status = store->calls->read_record(store, &record, &solve.result);
    if (status == OUTFLANK_OK && solve.result.outcome != OUTFLANK_OUTCOME_STOPPED) {
        sized_write(result, &solve.result, sizeof solve.result);
        return OUTFLANK_OK;
    }
    if (status == OUTFLANK_OK && !store->repeatable)
        status = store->calls->read_position(store, position, &known);
    if (status == OUTFLANK_OK && bounds_say_anything(known.at[PROOF_LEVEL]) &&
        (status = make_plan(&solve, solver)) == OUTFLANK_OK) {
        status = outflank_plan_update(solve.plan, 1);
        if (status != OUTFLANK_OK)
            return end_plan(&solve, status, result);
        outflank_plan_destroy(solve.plan);
    }
    if (status == OUTFLANK_OK)
        status = store->calls->require_writable(store);
    return status == OUTFLANK_OK ? OUTFLANK_END : status;
}

outflank_status outflank_store_keep(outflank_store *store, const outflank_position *position,
                                    const outflank_request *request, outflank_result *result) {
    StoredSolve solve;
    outflank_status status = begin(&solve, store, position, request, result);
    if (status != OUTFLANK_OK || !sized_read(&solve.result, sizeof solve.result, result))
        return status == OUTFLANK_OK ? OUTFLANK_ERROR_ARGUMENT : status;
    Record record = record_of(position, &solve.request);
    outflank_result earlier = {0};
    store->calls->read_record(store, &record, &earlier); /* a failure fails the write too */
    solve.result.nodes += earlier.nodes;
    solve.result.seconds += earlier.seconds;
    status = store->calls->write_record(store, &record, &solve.result);
    if (status == OUTFLANK_ERROR_CONTRADICTION)
        solve.result = result_unknown(board_of(position));
    sized_write(result, &solve.result, sizeof solve.result);
    return status;
}

outflank_status outflank_store_solve(outflank_store *store, outflank_solver *solver,
                                     const outflank_position *position,
                                     const outflank_request *request, outflank_result *result) {
    StoredSolve solve;
    outflank_status status = begin(&solve, store, position, request, result);
    if (status != OUTFLANK_OK || !solver)
        return status == OUTFLANK_OK ? OUTFLANK_ERROR_ARGUMENT : status;
    sized_write(result, &solve.result, sizeof solve.result);
    if (!store->repeatable && outflank_empties(position) > OUTFLANK_LARGEST_UNPLANNED)
        return solve_by_plan(&solve, solver, result);
    status = outflank_store_find(store, solver, position, request, result);
    if (status != OUTFLANK_END)
        return status;
    status = outflank_solve(solver, position, request, result);
    if (status == OUTFLANK_ERROR_CONTRADICTION)
        store->calls->contradicted(store, outflank_status_text(status));
    return status == OUTFLANK_OK ? outflank_store_keep(store, position, request, result) : status;
}

/* Does the selective jobs, which choose the moves to prove, until only proofs are ready. */
static outflank_status steer_to_frontier(StoredSolve *solve, outflank_solver *solver) {
    Plan *plan = solve->plan;
    for (bool searched = true; searched;) {
        outflank_status status = outflank_plan_update(plan, 1);
        searched = false;
        for (int i = 0; i < plan->ready_count && status == OUTFLANK_OK; i++) {
            ReadyJob *ready = &plan->ready[i];
            if (ready->query.level == PROOF_LEVEL || !ready_job_is_open(plan, ready))
                continue;
            status = do_job(solve, solver, plan_start(plan, ready, 0));
            searched = true;
        }
        if (status != OUTFLANK_OK)
            return status;
    }
    return OUTFLANK_OK;
}

/* A position that is wanted at several alphas is listed once, with a window that holds them. */
static void list_frontier(Plan *plan, outflank_subproblem_callback visit, void *user) {
    plan->visits++;
    for (int i = 0; i < plan->ready_count; i++) {
        ReadyJob *ready = &plan->ready[i];
        Vertex *vertex = ready->query.vertex;
        if (first_visit(plan, vertex))
            vertex->notes.ready_index = i;
        Window *window = &plan->ready[vertex->notes.ready_index].window;
        window->lower = min_int(window->lower, ready->window.lower);
        window->upper = max_int(window->upper, ready->window.upper);
    }
    for (int i = 0; i < plan->ready_count; i++) {
        const ReadyJob *ready = &plan->ready[i];
        outflank_subproblem subproblem = {.size = sizeof subproblem,
                                          .position = vertex_position(ready->query.vertex),
                                          .window_lower = ready->window.lower,
                                          .window_upper = ready->window.upper};
        if (ready->query.vertex->notes.ready_index == i)
            visit(&subproblem, user);
    }
}

outflank_status outflank_store_frontier(outflank_store *store, outflank_solver *solver,
                                        const outflank_position *position,
                                        const outflank_request *request, outflank_frontier *wanted,
                                        outflank_result *result) {
    StoredSolve solve;
    outflank_frontier frontier;
    outflank_status status = begin(&solve, store, position, request, result);
    if (status != OUTFLANK_OK)
        return status;
    if (!solver || !sized_read(&frontier, sizeof frontier, wanted) || !frontier.visit ||
        frontier.empties < 0 || frontier.empties > 64)
        return OUTFLANK_ERROR_ARGUMENT;
    sized_write(result, &solve.result, sizeof solve.result);
    if ((status = make_plan(&solve, solver)) != OUTFLANK_OK)
        return status;
    solve.plan->frontier = frontier.empties;
    status = steer_to_frontier(&solve, solver);
    if (status == OUTFLANK_OK)
        list_frontier(solve.plan, frontier.visit, frontier.user);
    wanted->nodes_left = status == OUTFLANK_END ? 0 : targets_nodes_left(solve.plan);
    return end_plan(&solve, status, result);
}
