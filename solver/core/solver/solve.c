#include "solver/solve.h"

#include <math.h>
#include <string.h>

#include "base/sized.h"
#include "solver/answer.h"
#include "solver/task.h"

bool read_request(outflank_request *request, const outflank_request *wanted) {
    uint32_t known = OUTFLANK_WINDOW | OUTFLANK_ALL_MOVES | OUTFLANK_NO_PV | OUTFLANK_KEEP_TABLE |
                     OUTFLANK_BEST_MOVES;
    return sized_read(request, sizeof *request, wanted) && !(request->flags & ~known) &&
           request->time_limit >= 0 &&
           (!(request->flags & OUTFLANK_WINDOW) || request->window_lower < request->window_upper);
}

void solve_begin(Solve *solve, outflank_solver *solver, Board board,
                 const outflank_request *request) {
    memset(solve, 0, offsetof(Solve, driver));
    solve->solver = solver;
    solve->request = request;
    solve->snapshot = (Snapshot){.lower = -MAX_SCORE, .upper = MAX_SCORE, .move = NO_MOVE};
    solve->is_brief = request->time_limit > 0 && request->time_limit <= 1;
    driver_begin(&solve->driver, solver_evaluator(solver), board, request);
}

void solve_publish(Solve *solve) {
    const Goal *root = &solve->driver.root;
    Snapshot *snapshot = &solve->snapshot;
    atomic_store(&snapshot->lower, root->lower);
    atomic_store(&snapshot->upper, root->upper);
    atomic_store(&snapshot->estimate, root->estimate.discs);
    atomic_store(&snapshot->move, root->estimate_move);
    atomic_store(&snapshot->depth, root->basis.depth);
    atomic_store(&snapshot->selectivity, root->basis.selectivity);
}

/* Says in the snapshot which search is beginning. */
static void announce(Solve *solve, const Searcher *searcher, const Question *question) {
    const Driver *driver = &solve->driver;
    const Goal *goal = question->goal;
    Snapshot *snapshot = &solve->snapshot;
    bool is_child = goal && goal != &driver->root;
    int move_count = goal ? count_bits(searcher->routines->moves(goal->board)) : 0;
    atomic_store(&snapshot->pass, question->pass);
    atomic_store(&snapshot->move_count, is_child ? driver->goal_count : move_count);
    atomic_store(&snapshot->moves_done, is_child ? (int)(goal - driver->goals) : -1);
    atomic_store(&snapshot->root_moves_before, searcher_root_moves(searcher));
}

static Answer answer(Solve *solve, Searcher *searcher, const Question *question) {
    if (question->kind != ASK_MIDGAME)
        return search_answer(searcher, question);
    limit_search(searcher, question);
    solve->search_midgame(solve);
    return (Answer){.outcome = end_search(searcher)};
}

static void lead(Searcher *searcher, void *context) {
    Solve *solve = context;
    Driver *driver = &solve->driver;
    Worker *leader = searcher->workers[0];
    leader->nodes += 1 + driver->root.child_count; /* the positions that the driver made */
    Question questions[MAX_MOVES];
    while (driver_questions(driver, questions) > 0) {
        if (solve->request->progress)
            announce(solve, searcher, &questions[0]);
        driver_take(driver, &questions[0], answer(solve, searcher, &questions[0]));
        if (solve->request->progress)
            solve_publish(solve);
    }
    leader->nodes += driver->line.length;
    if (driver->contradicted)
        worker_report_contradiction(leader);
}

double seconds_to_go(double predicted_nodes, double nodes_spent, double nodes_per_second) {
    return fmax(predicted_nodes - nodes_spent, nodes_spent / 4) / fmax(nodes_per_second, 1);
}

static void report_progress(const Searcher *searcher, void *context) {
    Solve *solve = context;
    Snapshot *snapshot = &solve->snapshot;
    outflank_progress progress = {.size = sizeof progress,
                                  .lower = atomic_load(&snapshot->lower),
                                  .upper = atomic_load(&snapshot->upper),
                                  .estimate = atomic_load(&snapshot->estimate),
                                  .move = atomic_load(&snapshot->move),
                                  .nodes = searcher_nodes(searcher),
                                  .seconds = clock_seconds() - solve->driver.start,
                                  .depth = atomic_load(&snapshot->depth),
                                  .pass = atomic_load(&snapshot->pass),
                                  .total = atomic_load(&snapshot->move_count)};
    int done = atomic_load(&snapshot->moves_done);
    if (done < 0)
        done = searcher_root_moves(searcher) - atomic_load(&snapshot->root_moves_before);
    progress.done = clamp_int(done, 0, (int)progress.total);
    progress.seconds_left =
        seconds_to_go(0, (double)progress.nodes, (double)progress.nodes / progress.seconds);
    if (solve->add_to_progress)
        solve->add_to_progress(solve, &progress);
    double limit = solve->request->time_limit;
    if (limit > 0)
        progress.seconds_left = fmin(progress.seconds_left, fmax(limit - progress.seconds, 0));
    solve->request->progress(&progress, solve->request->user);
}

outflank_status solve_run(Solve *solve, outflank_result *result) {
    const Driver *driver = &solve->driver;
    SearchTask task = {.lead = lead,
                       .tick = solve->request->progress ? report_progress : NULL,
                       .context = solve,
                       .empties = board_empties(driver->root.board),
                       .one_thread = solve->one_thread,
                       .is_brief = solve->is_brief,
                       .keep_table = solve->request->flags & OUTFLANK_KEEP_TABLE,
                       .start = driver->start,
                       .deadline = driver->deadline};
    SearchCost cost;
    outflank_status status = solver_run(solve->solver, &task, &cost);
    if (status != OUTFLANK_OK)
        return status;
    *result = driver_result(driver);
    result->nodes = cost.nodes;
    result->seconds = cost.seconds;
    result->idle_seconds = cost.idle_seconds;
    return OUTFLANK_OK;
}

outflank_status solver_prove(outflank_solver *solver, Board board, const outflank_request *request,
                             outflank_result *result) {
    Solve solve;
    solve_begin(&solve, solver, board, request);
    return solve_run(&solve, result);
}

const char *outflank_pass_name(outflank_pass pass) {
    static const char *const names[] = {"midgame", "selective 1", "selective 2", "selective 3",
                                        "exact",   "line",        "bounds",      "jobs"};
    return (size_t)pass < sizeof names / sizeof *names ? names[pass] : NULL;
}
