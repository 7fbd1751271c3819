#include "tasks/jobs/local.h"

#include <math.h>

#include "solver/solver.h"
#include "tasks/jobs/prices.h"
#include "tasks/jobs/run.h"

typedef struct Local {
    Plan *plan;
    outflank_solver *solver;
    const outflank_request *request;
    double next_report;
} Local;

static void report_progress(uint64_t running_nodes, void *user) {
    Local *local = user;
    if (!local->request->progress || clock_seconds() < local->next_report)
        return;
    local->next_report = clock_seconds() + TICK_SECONDS / 2;
    outflank_progress progress = plan_progress(local->plan, running_nodes);
    local->request->progress(&progress, local->request->user);
}

/* OUTFLANK_STOPPED after a cancel. */
static outflank_status do_job(Local *local, ReadyJob *ready) {
    if (solver_cancelled(local->solver))
        return OUTFLANK_STOPPED;
    outflank_job job = workers_start(&local->plan->workers, 0, ready);
    outflank_job_result result;
    outflank_status status = run_job(local->solver, &job, report_progress, local, &result);
    if (status == OUTFLANK_OK)
        status = outflank_plan_report(local->plan, 0, &result);
    report_progress(0, local);
    return status;
}

static outflank_status finish(Plan *plan, outflank_status status, outflank_result *result) {
    if (status != OUTFLANK_END && status != OUTFLANK_STOPPED)
        graph_check(&plan->graph, status);
    return outflank_plan_finish(plan, result);
}

outflank_status solve_plan_locally(Plan *plan, outflank_solver *solver,
                                   const outflank_request *request, outflank_result *result) {
    Local local = {plan, solver, request, clock_seconds() + TICK_SECONDS};
    outflank_status status = OUTFLANK_OK;
    while (status == OUTFLANK_OK && (status = outflank_plan_update(plan, 1)) == OUTFLANK_OK) {
        ReadyJob *ready = offers_choose(&plan->schedule.offers, 0);
        status = ready ? do_job(&local, ready) : OUTFLANK_END;
    }
    return finish(plan, status, result);
}

/* Does the selective jobs, which choose the moves to prove, until only proofs are ready. */
static outflank_status steer_to_frontier(Local *local) {
    Offers *offers = &local->plan->schedule.offers;
    for (bool searched = true; searched;) {
        outflank_status status = outflank_plan_update(local->plan, 1);
        searched = false;
        for (int i = 0; i < offers->ready_count && status == OUTFLANK_OK; i++) {
            ReadyJob *ready = &offers->ready[i];
            if (ready->query.level == PROOF_LEVEL || !offer_is_open(offers, ready))
                continue;
            if (driver_seconds_left(&local->plan->root.driver) == 0)
                return OUTFLANK_STOPPED;
            status = do_job(local, ready);
            searched = true;
        }
        if (status != OUTFLANK_OK)
            return status;
    }
    return OUTFLANK_OK;
}

/* A window of more than one alpha takes a proof on each side of the score. */
static double window_nodes(const Plan *plan, const ReadyJob *ready) {
    enum { MOST_NODES_LOG2 = 62 };
    int proofs = ready->window.upper - ready->window.lower > 2 ? 2 : 1;
    double nodes = proofs * predicted_nodes(root_evaluator(&plan->root), ready->query);
    return fmax(1, fmin(nodes, ldexp(1, MOST_NODES_LOG2)));
}

/* A position that is wanted at several alphas is listed once, with a window that holds them. */
static void visit_frontier(Plan *plan, const outflank_frontier *frontier) {
    Offers *offers = &plan->schedule.offers;
    plan->graph.walks++;
    for (int i = 0; i < offers->ready_count; i++) {
        ReadyJob *ready = &offers->ready[i];
        Vertex *vertex = ready->query.vertex;
        if (first_visit(&plan->graph, vertex))
            vertex->notes.ready_index = i;
        Window *window = &offers->ready[vertex->notes.ready_index].window;
        window->lower = min_int(window->lower, ready->window.lower);
        window->upper = max_int(window->upper, ready->window.upper);
    }
    for (int i = 0; i < offers->ready_count; i++) {
        const ReadyJob *ready = &offers->ready[i];
        outflank_subproblem subproblem = {.size = sizeof subproblem,
                                          .position = vertex_position(ready->query.vertex),
                                          .window_lower = ready->window.lower,
                                          .window_upper = ready->window.upper};
        if (ready->query.vertex->notes.ready_index != i)
            continue;
        subproblem.predicted_nodes = window_nodes(plan, ready);
        frontier->visit(&subproblem, frontier->user);
    }
}

outflank_status list_plan_frontier(Plan *plan, outflank_solver *solver,
                                   const outflank_request *request, outflank_frontier *frontier,
                                   outflank_result *result) {
    Local local = {plan, solver, request, clock_seconds() + TICK_SECONDS};
    schedule_set_frontier(&plan->schedule, frontier->empties);
    outflank_status status = steer_to_frontier(&local);
    if (status == OUTFLANK_OK)
        visit_frontier(plan, frontier);
    frontier->nodes_left = plan->root.open_count > 0 ? workers_nodes_left(&plan->workers) : 0;
    return finish(plan, status, result);
}
