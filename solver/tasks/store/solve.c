/* Solves that keep what they prove in a store. */
#include "solver/solve.h"
#include "base/sized.h"
#include "driver/result.h"
#include "tasks/jobs/local.h"
#include "tasks/store/records.h"
#include "tasks/store/store.h"

/* The arguments that all the calls here share, once they are checked. */
typedef struct StoredSolve {
    outflank_store *store;
    const outflank_position *position;
    outflank_request request;
    outflank_result result;
    Plan *plan;
} StoredSolve;

static outflank_status begin(StoredSolve *solve, outflank_store *store,
                             const outflank_position *position, const outflank_request *request,
                             const outflank_result *result) {
    *solve = (StoredSolve){.store = store, .position = position};
    if (!store || !sized_valid(result) || !read_request(&solve->request, request))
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

static outflank_status solve_by_plan(StoredSolve *solve, outflank_solver *solver,
                                     outflank_result *result) {
    outflank_status status = make_plan(solve, solver);
    if (status == OUTFLANK_OK)
        status = solve_plan_locally(solve->plan, solver, &solve->request, result);
    outflank_plan_destroy(solve->plan);
    return status;
}

/* Also blanks the caller's result, so that an early return leaves nothing stale in it. */
static outflank_status begin_with_solver(StoredSolve *solve, outflank_store *store,
                                         const outflank_solver *solver,
                                         const outflank_position *position,
                                         const outflank_request *request, outflank_result *result) {
    outflank_status status = begin(solve, store, position, request, result);
    if (status != OUTFLANK_OK)
        return status;
    if (!solver)
        return OUTFLANK_ERROR_ARGUMENT;
    sized_write(result, &solve->result, sizeof solve->result);
    return OUTFLANK_OK;
}

outflank_status outflank_store_find(outflank_store *store, const outflank_solver *solver,
                                    const outflank_position *position,
                                    const outflank_request *request, outflank_result *result) {
    StoredSolve solve;
    outflank_status status = begin_with_solver(&solve, store, solver, position, request, result);
    if (status != OUTFLANK_OK)
        return status;
    solve.request.time_limit = 0; /* nothing is searched here */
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
        bool needs_search = outflank_plan_update(solve.plan, 1) == OUTFLANK_OK;
        if (!needs_search)
            status = outflank_plan_finish(solve.plan, result);
        outflank_plan_destroy(solve.plan);
        if (!needs_search)
            return status;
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
    solve.result.imported |= solve.result.outcome == OUTFLANK_OUTCOME_ASSUMED;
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
    outflank_status status = begin_with_solver(&solve, store, solver, position, request, result);
    if (status != OUTFLANK_OK)
        return status;
    if (!store->repeatable && outflank_empties(position) > OUTFLANK_LARGEST_UNPLANNED)
        return solve_by_plan(&solve, solver, result);
    status = outflank_store_find(store, solver, position, request, result);
    if (status != OUTFLANK_END)
        return status;
    status = outflank_solve(solver, position, request, result);
    if (status == OUTFLANK_ERROR_CONTRADICTION)
        store->calls->contradicted(store, outflank_status_text(status), 0);
    return status == OUTFLANK_OK ? outflank_store_keep(store, position, request, result) : status;
}

typedef struct Listing {
    StoredSolve *solve;
    outflank_frontier wanted;
} Listing;

/* The store notes who waits for it, so that its cost is counted there once it is imported. */
static void list_subproblem(const outflank_subproblem *subproblem, void *user) {
    const Listing *listing = user;
    Store *store = store_enter(listing->solve->store);
    record_await(&store->database, &listing->solve->plan->record, &subproblem->position);
    if (store_leave(store) == OUTFLANK_OK)
        listing->wanted.visit(subproblem, listing->wanted.user);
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
    Listing listing = {&solve, frontier};
    frontier.visit = list_subproblem;
    frontier.user = &listing;
    status = list_plan_frontier(solve.plan, solver, &solve.request, &frontier, result);
    wanted->nodes_left = frontier.nodes_left;
    outflank_plan_destroy(solve.plan);
    return status;
}
