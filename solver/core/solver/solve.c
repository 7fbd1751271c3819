/* Solving one position. */
#include "base/sized.h"
#include "base/system.h"
#include "parallel/openmp.h"
#include "search/driver.h"
#include "search/root.h"
#include "solver/cost.h"
#include "solver/solver.h"
#include "solver/window.h"
#include "tasks/estimate/calibration.h"
#include "tasks/estimate/deepening.h"

/* Waking the team pays from this many empties above the first split. */
enum { WAKING_PAYS_FROM = 3 };

/* A solve starts with the midgame search if it may well be stopped: from this size under a time
 * limit, unless the proof is predicted to fit several times over, and from that without. */
enum { TIMED_MIDGAME_FROM = 22, UNTIMED_MIDGAME_FROM = 38 };
#define COMFORTABLE_FACTOR 3

/* Under a time limit, bounds get a stretch of it: a short one near the end, or a long one if the
 * proof is predicted to need several times the nodes that a thread of this speed would search. */
#define BOUNDS_FROM 0.86
#define BOUNDS_TO 0.94
#define HOPELESS_BOUNDS_FROM 0.5
#define HOPELESS_FACTOR 6
#define NODES_A_SECOND 25e6

/* The usual nodes of a whole solve, for each one before its exact pass. */
#define NODES_TO_A_SELECTIVE_ONE 4.0

typedef struct Solve {
    outflank_solver *solver;
    const outflank_request *request;
    const Errand *errand;
    double start;
    double predicted_nodes; /* 0 until a report needs them */
    double selective_nodes; /* as of the last report from a selective pass */
    Root root;
} Solve;

static void run_member(void *context, int member) {
    Solve *solve = context;
    Searcher *searcher = solve->root.searcher;
    if (member >= searcher->scheduler.size)
        return;
    if (solve->errand && solve->errand->lead && member == 0) {
        solve->errand->lead(searcher, solve->errand->context);
        scheduler_finish(&searcher->scheduler);
        atomic_store(&searcher->workers[0]->published_nodes, searcher->workers[0]->nodes);
    } else {
        root_run(&solve->root, member);
    }
}

static void deepen(const Solve *solve, Snapshot *snapshot, Goal *goals, int count, double nodes) {
    goals_deepen(solve->root.searcher, snapshot, goals, count,
                 (Deepening){.search = solve->solver->entry_points->midgame,
                             .depth = ANY_DEPTH,
                             .solve_nodes = nodes});
}

static void deepen_and_solve(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count,
                             void *context) {
    const Solve *solve = context;
    deepen(solve, snapshot, goals, count,
           predict_cost(solve->solver, solve->root.board, solve->request, QUICKLY).nodes);
    goals_solve(searcher, snapshot, goals, count);
}

static void solve_in_time(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count,
                          void *context) {
    const Solve *solve = context;
    Driver driver = driver_of(searcher, snapshot);
    double limit = solve->request->time_limit;
    double affordable = fmin(limit, 1e9) * NODES_A_SECOND * searcher->scheduler.size;
    bool is_large = board_empties(solve->root.board) >= TIMED_MIDGAME_FROM;
    double nodes =
        is_large ? predict_cost(solve->solver, solve->root.board, solve->request, QUICKLY).nodes
                 : 0;
    bool hopeless = nodes > HOPELESS_FACTOR * affordable;

    set_soft_deadline(&driver,
                      solve->start + limit * (hopeless ? HOPELESS_BOUNDS_FROM : BOUNDS_FROM));
    if (nodes * COMFORTABLE_FACTOR > affordable)
        deepen(solve, snapshot, goals, count, nodes);
    goals_solve(searcher, snapshot, goals, count);
    bool has_reached_the_end = goals->basis.selectivity > 0;
    set_soft_deadline(&driver, hopeless ? 0 : solve->start + limit * BOUNDS_TO);
    goals_bound(searcher, snapshot, goals, count, (int)(NAT * log(1 + affordable)));
    set_soft_deadline(&driver, 0);
    if (hopeless && !has_reached_the_end)
        deepen(solve, snapshot, goals, count, nodes);
    goals_solve(searcher, snapshot, goals, count);
}

static void choose_goal_search(Solve *solve, int empties) {
    solve->root.context = solve->errand ? solve->errand->context : solve;
    if (solve->errand)
        solve->root.solve_goals = solve->errand->solve_goals;
    else if (solve->request->flags & REQUEST_PROOF_ONLY)
        solve->root.solve_goals = NULL;
    else if (solve->request->time_limit > 0)
        solve->root.solve_goals = solve_in_time;
    else if (empties >= UNTIMED_MIDGAME_FROM)
        solve->root.solve_goals = deepen_and_solve;
}

static void add_interval(const Root *root, outflank_result *result) {
    outflank_move_estimate estimate = {.lower = result->lower, .upper = result->upper};
    if (result->outcome == OUTFLANK_OUTCOME_STOPPED) {
        Searcher *searcher = root->searcher;
        estimate = calibrated_estimate(
            &root->goal,
            searcher->routines->evaluate_board(searcher->workers[0], root->board).spread);
    }
    result->estimate_lower = estimate.lower;
    result->estimate_upper = estimate.upper;
    result->depth = estimate.depth;
    result->confidence = estimate.confidence;
}

/* What the selective passes took is as good a guide to the proof as the prediction was. */
static double time_left(Solve *solve, const outflank_progress *progress) {
    const outflank_request *request = solve->request;
    double nodes = (double)progress->nodes;
    double seconds = progress->seconds;
    if (progress->pass == OUTFLANK_PASS_SELECTIVE_3)
        solve->selective_nodes = nodes;
    if (solve->predicted_nodes == 0 && !solve->errand)
        solve->predicted_nodes =
            predict_cost(solve->solver, solve->root.board, request, QUICKLY).nodes;
    double total = solve->predicted_nodes;
    if (progress->pass == OUTFLANK_PASS_EXACT && solve->selective_nodes > 0)
        total = sqrt(total * solve->selective_nodes * NODES_TO_A_SELECTIVE_ONE);
    double left = predict_seconds_left(progress->pass == OUTFLANK_PASS_LINE ? 0 : total, nodes,
                                       nodes / seconds);
    return request->time_limit > 0 ? fmin(left, fmax(request->time_limit - seconds, 0)) : left;
}

static void report_progress(void *context) {
    Solve *solve = context;
    if (solve->solver->tick)
        solve->solver->tick(solve->solver->tick_user);
    double seconds = clock_seconds() - solve->start;
    if (!solve->request->progress || seconds < TICK_SECONDS / 2)
        return;
    Snapshot *snapshot = &solve->root.snapshot;
    outflank_progress progress = {.size = sizeof progress,
                                  .lower = atomic_load(&snapshot->lower),
                                  .upper = atomic_load(&snapshot->upper),
                                  .estimate = atomic_load(&snapshot->estimate),
                                  .move = atomic_load(&snapshot->move),
                                  .nodes = searcher_nodes(solve->root.searcher),
                                  .seconds = seconds,
                                  .depth = atomic_load(&snapshot->depth)};
    progress.confidence =
        confidence_of(atomic_load(&snapshot->selectivity), board_empties(solve->root.board));
    progress.pass = atomic_load(&snapshot->pass);
    progress.total = atomic_load(&snapshot->move_count);
    int done = searcher_root_moves(solve->root.searcher) - atomic_load(&snapshot->earlier_moves);
    progress.done = clamp_int(done, 0, (int)progress.total);
    progress.seconds_left = time_left(solve, &progress);
    solve->request->progress(&progress, solve->request->user);
}

/* Then copying the weights to huge pages could take longer than the search. */
static bool may_be_brief(const Solve *solve) {
    double limit = solve->request->time_limit;
    return limit > 0 ? limit <= 1 : solve->errand && solve->errand->solve_goals;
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

/* Fits the search to where its threads run. The tables' pages are placed as they come into use. */
static void settle_on_team(Searcher *searcher, Team *team) {
    const Placement *placement = team_placement(team);
    for (int i = 0; i < team_size(team); i++)
        searcher->workers[i]->thread.neighbours = placement_neighbours(placement, i);
    const Table *tables[] = {&searcher->table, &searcher->estimates.unproven};
    for (size_t i = 0; i < sizeof tables / sizeof(Table *) && !searcher->interleaved; i++)
        placement_interleave(placement, tables[i]->buckets, table_capacity(tables[i]));
    searcher->interleaved = true;
}

/* Then even one thread's search runs on the team. A thread's number may come round again, but
 * seldom with another stack. */
static bool caller_is_shallow(outflank_solver *solver) {
    if (solver->caller_stack == 0 || !pthread_equal(solver->caller, pthread_self())) {
        solver->caller = pthread_self();
        solver->caller_stack = system_stack_bytes();
    }
    return solver->caller_stack < SMALLEST_STACK;
}

static Root make_root(Searcher *searcher, Board board, const outflank_request *request,
                      outflank_result *result) {
    return (Root){.searcher = searcher,
                  .board = board,
                  .window = window_of(request),
                  .all_moves = request->flags & OUTFLANK_ALL_MOVES,
                  .best_moves = request->flags & OUTFLANK_BEST_MOVES,
                  .with_pv = !(request->flags & OUTFLANK_NO_PV),
                  .snapshot = {.lower = -MAX_SCORE, .upper = MAX_SCORE, .move = NO_MOVE},
                  .result = result};
}

outflank_status solver_search(outflank_solver *solver, Board board, const outflank_request *request,
                              const Errand *errand, outflank_result *result) {
    Solve solve = {
        .solver = solver, .request = request, .errand = errand, .start = clock_seconds()};
    int empties = board_empties(board);
    Team *team = NULL;
    outflank_status status = ready_searcher(solver, may_be_brief(&solve) ? 0 : empties);
    bool shared = solver->config.threads > 1 && !(request->flags & REQUEST_ONE_THREAD) &&
                  empties >= solver->tuning.split_from + WAKING_PAYS_FROM;
    if (status == OUTFLANK_OK && (shared || caller_is_shallow(solver)))
        status = solver_team(solver, &team);
    if (status != OUTFLANK_OK)
        return status;

    Searcher *searcher = solver->searcher;
    int threads = shared ? team_size(team) : 1;
    bool ticks = request->progress || solver->tick;
    Watch watch = {
        .cancelled = {&solver->cancelled, solver->parent ? &solver->parent->cancelled : NULL},
        .deadline = request->time_limit > 0 ? solve.start + request->time_limit : 0,
        .tick = ticks && !team ? report_progress : NULL,
        .context = &solve};
    if (!searcher_begin(searcher, threads, request->flags & OUTFLANK_KEEP_TABLE, watch))
        return OUTFLANK_ERROR_MEMORY;
    if (shared)
        settle_on_team(searcher, team);
    solve.root = make_root(searcher, board, request, result);
    choose_goal_search(&solve, empties);
    if (team)
        team_run(team, (TeamJob){run_member, report_progress, &solve});
    else
        run_member(&solve, 0);

    if (searcher_met_contradiction(searcher)) {
        solver_drop_tables(solver);
        return OUTFLANK_ERROR_CONTRADICTION;
    }
    if (!errand)
        add_interval(&solve.root, result);
    result->nodes = searcher_nodes(searcher);
    solver->nodes_searched += result->nodes;
    result->seconds = clock_seconds() - solve.start;
    result->idle_seconds = (solver->config.threads - threads) * result->seconds; /* never woken */
    for (int i = 0; i < threads; i++)
        result->idle_seconds += searcher->workers[i]->thread.idle_seconds;
    return OUTFLANK_OK;
}

const char *outflank_pass_name(outflank_pass pass) {
    static const char *const names[] = {"midgame", "selective 1", "selective 2", "selective 3",
                                        "exact",   "line",        "bounds",      "jobs"};
    return (size_t)pass < sizeof names / sizeof *names ? names[pass] : NULL;
}

bool solver_read_request(outflank_request *request, const outflank_request *wanted) {
    uint32_t known = OUTFLANK_WINDOW | OUTFLANK_ALL_MOVES | OUTFLANK_NO_PV | OUTFLANK_KEEP_TABLE |
                     OUTFLANK_BEST_MOVES;
    return sized_read(request, sizeof *request, wanted) && !(request->flags & ~known) &&
           request->time_limit >= 0 &&
           (!(request->flags & OUTFLANK_WINDOW) || request->window_lower < request->window_upper);
}

outflank_status outflank_solve(outflank_solver *solver, const outflank_position *position,
                               const outflank_request *wanted, outflank_result *answer) {
    outflank_request request;
    if (!solver || !sized_valid(answer) || !solver_read_request(&request, wanted))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = outflank_check_position(position);
    if (status != OUTFLANK_OK)
        return status;
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    outflank_result result = {0};
    status = solver_search(solver, board_of(position), &request, NULL, &result);
    solver_release(solver);
    if (status == OUTFLANK_OK)
        sized_write(answer, &result, sizeof result);
    return status;
}
