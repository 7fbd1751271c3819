/* Solving one position. */
#include "base/sized.h"
#include "engine/cost.h"
#include "engine/solver.h"
#include "engine/window.h"
#include "estimate/calibration.h"
#include "estimate/deepening.h"
#include "parallel/spread.h"
#include "search/root.h"

/* Waking the team pays from this many empties above the first split. */
enum { WAKING_PAYS_FROM = 3 };

/* A solve starts with the midgame search if it may well be stopped: from this size under a time
 * limit, and from that without. */
enum { TIMED_MIDGAME_FROM = 22, UNTIMED_MIDGAME_FROM = 38 };

typedef struct Solve {
    outflank_solver *solver;
    const outflank_request *request;
    const Errand *errand;
    double start;
    double predicted_nodes; /* 0 until a report needs them */
    Root root;
} Solve;

static void run_member(void *context, int member) {
    Solve *solve = context;
    Searcher *searcher = solve->root.searcher;
    if (solve->errand && solve->errand->lead && member == 0) {
        solve->errand->lead(searcher, solve->errand->context);
        scheduler_finish(&searcher->scheduler);
        atomic_store(&searcher->workers[0]->published_nodes, searcher->workers[0]->nodes);
    } else {
        root_run(&solve->root, member);
    }
}

static void deepen_and_solve(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count,
                             void *context) {
    const Solve *solve = context;
    double nodes = predict_cost(solve->solver, solve->root.board, solve->request).nodes;
    goals_deepen(searcher, snapshot, goals, count,
                 (Deepening){.search = solve->solver->entry_points->midgame,
                             .depth = ANY_DEPTH,
                             .solve_nodes = nodes});
    goals_solve(searcher, snapshot, goals, count);
}

static void choose_goal_search(Solve *solve, int empties) {
    if (solve->errand) {
        solve->root.solve_goals = solve->errand->solve_goals;
        solve->root.context = solve->errand->context;
    } else if (empties >=
               (solve->request->time_limit > 0 ? TIMED_MIDGAME_FROM : UNTIMED_MIDGAME_FROM)) {
        solve->root.solve_goals = deepen_and_solve;
        solve->root.context = solve;
    }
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

static double time_left(Solve *solve, double nodes, double seconds) {
    const outflank_request *request = solve->request;
    if (solve->predicted_nodes == 0 && !solve->errand)
        solve->predicted_nodes = predict_cost(solve->solver, solve->root.board, request).nodes;
    double left = predict_seconds_left(solve->predicted_nodes, nodes, nodes / seconds);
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
    progress.seconds_left = time_left(solve, (double)progress.nodes, seconds);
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

/* Fits the search to where its threads run. Touching the table counts as allocating it, and is
 * left to the search itself under a time limit. */
static void settle_on_team(Solve *solve, Team *team) {
    Searcher *searcher = solve->solver->searcher;
    for (int i = 0; i < team_size(team); i++)
        searcher->workers[i]->thread.neighbours = placement_neighbours(team_placement(team), i);
    if (searcher->table.in_use <= searcher->spread_buckets)
        return;
    searcher->spread_buckets = searcher->table.in_use;
    const Table *tables[] = {&searcher->table, &searcher->estimates.unproven};
    for (size_t i = 0; i < sizeof tables / sizeof(Table *); i++)
        solve->start += spread_pages(team, (Spread){.pages = tables[i]->buckets,
                                                    .bytes = tables[i]->in_use * sizeof(Bucket),
                                                    .touch = solve->request->time_limit == 0,
                                                    .cancelled = &solve->solver->cancelled});
}

static Root make_root(Searcher *searcher, Board board, const outflank_request *request,
                      outflank_result *result) {
    return (Root){.searcher = searcher,
                  .board = board,
                  .window = window_of(request),
                  .all_moves = request->flags & OUTFLANK_ALL_MOVES,
                  .with_pv = !(request->flags & OUTFLANK_NO_PV),
                  .snapshot = {.lower = -MAX_SCORE, .upper = MAX_SCORE, .move = NO_MOVE},
                  .result = result};
}

outflank_status solver_search(outflank_solver *solver, Board board, const outflank_request *request,
                              const Errand *errand, outflank_result *result) {
    Solve solve = {
        .solver = solver, .request = request, .errand = errand, .start = clock_seconds()};
    int empties = board_empties(board);
    int table_empties = errand ? max_int(empties, errand->table_empties) : empties;
    Team *team = NULL;
    outflank_status status = ready_searcher(solver, may_be_brief(&solve) ? 0 : empties);
    if (status == OUTFLANK_OK && solver->config.threads > 1 &&
        !(request->flags & REQUEST_ONE_THREAD) &&
        empties >= solver->tuning.split_from + WAKING_PAYS_FROM)
        status = solver_team(solver, &team);
    if (status != OUTFLANK_OK)
        return status;

    Searcher *searcher = solver->searcher;
    int threads = team ? team_size(team) : 1;
    bool ticks = request->progress || solver->tick;
    Watch watch = {
        .cancelled = {&solver->cancelled, solver->parent ? &solver->parent->cancelled : NULL},
        .deadline = request->time_limit > 0 ? solve.start + request->time_limit : 0,
        .tick = ticks && !team ? report_progress : NULL,
        .context = &solve};
    if (!searcher_begin(searcher, threads, table_empties, request->flags & OUTFLANK_KEEP_TABLE,
                        watch))
        return OUTFLANK_ERROR_MEMORY;
    if (team)
        settle_on_team(&solve, team);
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

bool solver_read_request(outflank_request *request, const outflank_request *wanted) {
    uint32_t known = OUTFLANK_WINDOW | OUTFLANK_ALL_MOVES | OUTFLANK_NO_PV | OUTFLANK_KEEP_TABLE;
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
