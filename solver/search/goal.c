#include "search/goal.h"

#include <limits.h>

#include "search/result.h"

/* What every pass needs. */
typedef struct Driver {
    const Routines *routines;
    Worker *worker;
    Snapshot *snapshot;
} Driver;

Goal goal_create(Board board, Window window) {
    Goal goal = {.board = board,
                 .window = window,
                 .lower = -MAX_SCORE,
                 .upper = MAX_SCORE,
                 .move = NO_MOVE,
                 .estimate_move = first_legal_move(board)};
    if (goal.estimate_move == NO_MOVE)
        goal.lower = goal.upper = goal.estimate.discs = board_final_score(board);
    return goal;
}

bool goal_decided(const Goal *goal) {
    return window_decided(goal->window, goal->lower, goal->upper);
}

void goal_gather(Goal *goal) {
    goal->upper = -MAX_SCORE;
    goal->estimate.discs = NO_SCORE;
    for (const Goal *child = goal->children; child < goal->children + goal->child_count; child++) {
        goal->upper = max_int(goal->upper, -child->lower);
        if (-child->upper > goal->lower) {
            goal->lower = -child->upper;
            goal->move = child->reached_by;
        }
        if (-child->estimate.discs > goal->estimate.discs ||
            (-child->estimate.discs == goal->estimate.discs &&
             -child->basis.value > goal->basis.value)) {
            goal->basis =
                (Basis){-child->basis.value, child->basis.depth + (child->reached_by != PASS),
                        child->basis.selectivity};
            goal->estimate.discs = -child->estimate.discs;
            goal->estimate_move = child->reached_by;
        }
    }
}

void goal_publish(Goal *goal, Snapshot *snapshot) {
    if (goal->parent) {
        goal = goal->parent;
        goal_gather(goal);
    }
    atomic_store(&snapshot->lower, goal->lower);
    atomic_store(&snapshot->upper, goal->upper);
    atomic_store(&snapshot->estimate, goal->estimate.discs);
    atomic_store(&snapshot->move, goal->estimate_move);
    atomic_store(&snapshot->depth, goal->basis.depth);
    atomic_store(&snapshot->selectivity, goal->basis.selectivity);
}

static int look_ahead_limit(int empties) {
    return clamp_int(empties / 2 - 5, 0, 6);
}

static void look_ahead_pass(const Driver *driver, Goal *goal) {
    int depth = goal->next_depth;
    goal->next_depth += 2;
    ScoredMove best = driver->routines->look_ahead_board(driver->worker, goal->board, depth);
    if (worker_aborted(driver->worker))
        return;
    goal->estimate.discs = nearest_score(best.score);
    goal->basis = (Basis){.value = best.score, .depth = depth};
    goal->estimate_move = best.move == NO_MOVE ? goal->estimate_move : best.move;
    goal_publish(goal, driver->snapshot);
    if (depth > 0 && (goal->estimate.discs == MAX_SCORE || goal->estimate.discs == -MAX_SCORE))
        goal->next_depth = INT_MAX; /* probably a wipe-out: quicker to prove than to look into */
}

static void selective_pass(const Driver *driver, Goal *goal, int selectivity) {
    Mtdf mtdf = mtdf_begin(goal->lower, goal->upper, goal->estimate.discs);
    while (!window_decided(goal->window, mtdf.lower, mtdf.upper)) {
        int alpha = mtdf_next_alpha(&mtdf, goal->window);
        int move;
        Estimate score = driver->routines->selective_board(driver->worker, goal->board, alpha,
                                                           selectivity, &move);
        if (worker_aborted(driver->worker))
            return;
        mtdf_step(&mtdf, score.discs);
        goal->estimate.discs = clamp_int(goal->estimate.discs, mtdf.lower, mtdf.upper);
        if (score.discs > alpha && move != NO_MOVE)
            goal->estimate_move = move;
        if (mtdf.lower >= mtdf.upper)
            goal->basis = (Basis){mtdf.lower * DISC, board_empties(goal->board), selectivity};
        goal_publish(goal, driver->snapshot);
    }
}

static void exact_pass(const Driver *driver, Goal *goal) {
    Mtdf mtdf = mtdf_begin(goal->lower, goal->upper, goal->estimate.discs);
    while (!goal_decided(goal)) {
        int alpha = mtdf_next_alpha(&mtdf, goal->window);
        ScoredMove best = driver->routines->prove_board(driver->worker, goal->board, alpha);
        if (worker_aborted(driver->worker))
            return;
        if (!mtdf_step(&mtdf, best.score)) {
            worker_report_contradiction(driver->worker);
            return;
        }
        goal->lower = mtdf.lower;
        goal->upper = mtdf.upper;
        if (best.score > alpha)
            goal->move = goal->estimate_move = best.move;
        goal->estimate.discs = clamp_int(goal->estimate.discs, goal->lower, goal->upper);
        goal_publish(goal, driver->snapshot);
    }
    if (goal->upper == -MAX_SCORE)
        goal->move = goal->estimate_move; /* every move loses everything */
}

static void run_pass(const Driver *driver, Goal *goal, Pass pass) {
    Worker *worker = driver->worker;
    if (goal_decided(goal) || worker_aborted(worker))
        return;
    const Tuning *tuning = &worker->tuning;
    const int from[] = {tuning->first_pass_from, tuning->second_pass_from, tuning->third_pass_from};
    int selective = (int)pass - PASS_FIRST_SELECTIVE;
    int empties = board_empties(goal->board);
    Mark start = mark_now(worker);
    if (pass == PASS_LOOK_AHEAD)
        look_ahead_pass(driver, goal);
    else if (pass == PASS_EXACT)
        exact_pass(driver, goal);
    else if (empties >= from[selective])
        selective_pass(driver, goal, pass_selectivity(tuning, selective, empties));
    tally_pass(worker, pass, start);
}

/* Each pass goes over all the goals before the next, so a stop leaves them equally well known. */
void goals_solve(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count) {
    Driver driver = {searcher->routines, searcher->workers[0], snapshot};
    for (int depth = 0; depth <= look_ahead_limit(board_empties(goals->board)); depth += 2)
        for (Goal *goal = goals; goal < goals + count; goal++)
            if (goal->next_depth == depth)
                run_pass(&driver, goal, PASS_LOOK_AHEAD);
    for (Pass pass = PASS_FIRST_SELECTIVE; pass <= PASS_EXACT; pass++)
        for (Goal *goal = goals; goal < goals + count; goal++)
            run_pass(&driver, goal, pass);
}

void goals_select(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count, int selectivity) {
    Driver driver = {searcher->routines, searcher->workers[0], snapshot};
    int empties = board_empties(goals->board);
    for (Pass pass = PASS_FIRST_SELECTIVE; pass < PASS_EXACT; pass++) {
        int usual = pass_selectivity(&searcher->tuning, (int)pass - PASS_FIRST_SELECTIVE, empties);
        for (Goal *goal = goals; goal < goals + count && 4 * usual < 3 * selectivity; goal++)
            run_pass(&driver, goal, pass);
    }
    for (Goal *goal = goals; goal < goals + count && !worker_aborted(driver.worker); goal++)
        selective_pass(&driver, goal, selectivity);
}
