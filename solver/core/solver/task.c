#include "solver/task.h"

#include "base/system.h"
#include "parallel/openmp.h"

/* The other threads are woken only for a position this many empties above tuning.split_from. */
enum { WAKING_PAYS_FROM = 3 };

typedef struct Run {
    outflank_solver *solver;
    const SearchTask *task;
} Run;

static void run_member(void *context, int member) {
    const Run *run = context;
    Searcher *searcher = run->solver->searcher;
    if (member >= searcher->scheduler.size)
        return;
    Worker *worker = searcher->workers[member];
    if (member == 0) {
        run->task->lead(searcher, run->task->context);
        scheduler_finish(&searcher->scheduler);
    } else {
        scheduler_serve(&worker->thread);
    }
    atomic_store_explicit(&worker->published_nodes, worker->nodes, memory_order_relaxed);
}

static void tick(void *context) {
    const Run *run = context;
    if (run->solver->tick)
        run->solver->tick(run->solver->tick_user);
    if (run->task->tick && clock_seconds() - run->task->start >= TICK_SECONDS / 2)
        run->task->tick(run->solver->searcher, run->task->context);
}

static outflank_status ready_searcher(outflank_solver *solver, int empties) {
    solver_drop_lanes(solver);
    if (!solver->searcher)
        solver->searcher = searcher_create(solver->entry_points->search, solver->config.threads,
                                           solver->cpus, solver->config.hash_bytes);
    if (!solver->searcher)
        return OUTFLANK_ERROR_MEMORY;
    solver->searcher->weights = solver_weights(solver, empties);
    solver->searcher->tuning = solver->tuning;
    return OUTFLANK_OK;
}

/* Tells each thread its nearest neighbours, and spreads the tables over the team's NUMA nodes. */
static void settle_on_team(Searcher *searcher, Team *team) {
    const Placement *placement = team_placement(team);
    for (int i = 0; i < team_size(team); i++)
        searcher->workers[i]->thread.neighbours = placement_neighbours(placement, i);
    const Table *tables[] = {&searcher->table, &searcher->estimates.unproven};
    for (size_t i = 0; i < sizeof tables / sizeof(Table *) && !searcher->interleaved; i++)
        placement_interleave(placement, tables[i]->buckets, table_capacity(tables[i]));
    searcher->interleaved = true;
}

/* Whether the calling thread's stack is too small for a search. Asking is slow, so the answer is
 * kept for as long as the same thread calls. */
static bool caller_lacks_stack(outflank_solver *solver) {
    if (solver->caller_stack == 0 || !pthread_equal(solver->caller, pthread_self())) {
        solver->caller = pthread_self();
        solver->caller_stack = system_stack_bytes();
    }
    return solver->caller_stack < SMALLEST_STACK;
}

outflank_status solver_run(outflank_solver *solver, const SearchTask *task, SearchCost *cost) {
    Team *team = NULL;
    outflank_status status = ready_searcher(solver, task->is_brief ? 0 : task->empties);
    bool shared = solver->config.threads > 1 && !task->one_thread &&
                  task->empties >= solver->tuning.split_from + WAKING_PAYS_FROM;
    if (status == OUTFLANK_OK && (shared || caller_lacks_stack(solver)))
        status = solver_team(solver, &team);
    if (status != OUTFLANK_OK)
        return status;

    Run run = {solver, task};
    Searcher *searcher = solver->searcher;
    int threads = shared ? team_size(team) : 1;
    Watch watch = {
        .cancelled = {&solver->cancelled, solver->parent ? &solver->parent->cancelled : NULL},
        .deadline = task->deadline,
        .tick = !team && (task->tick || solver->tick) ? tick : NULL,
        .context = &run};
    if (!searcher_begin(searcher, threads, task->keep_table, watch))
        return OUTFLANK_ERROR_MEMORY;
    for (int i = 0; i < threads; i++)
        searcher->workers[i]->root_empties = task->empties;
    if (shared)
        settle_on_team(searcher, team);
    if (team)
        team_run(team, (TeamJob){run_member, tick, &run});
    else
        run_member(&run, 0);

    if (searcher_met_contradiction(searcher)) {
        solver_drop_tables(solver);
        return OUTFLANK_ERROR_CONTRADICTION;
    }
    cost->nodes = searcher_nodes(searcher);
    solver->nodes_searched += cost->nodes;
    cost->seconds = clock_seconds() - task->start;
    cost->idle_seconds = (solver->config.threads - threads) * cost->seconds; /* never woken */
    for (int i = 0; i < threads; i++)
        cost->idle_seconds += searcher->workers[i]->thread.idle_seconds;
    return OUTFLANK_OK;
}
