#include "search/driver.h"

#include "board/moves.h"

int proof_cost(const Driver *driver, Board board, int alpha, bool above) {
    const Routines *routines = driver->routines;
    Evaluation evaluation =
        routines->evaluate_proofs(driver->worker->weights, LARGE, board, routines->moves(board),
                                  routines->moves(board_after_pass(board)), alpha);
    return evaluation.costs[above ? COST_ABOVE : COST_BELOW];
}

/* In integers, so that every build stops at the same node. */
static uint64_t work_of_log(int log_work) {
    enum { LOG_TWO = 89 };
    int doublings = clamp_int(log_work / LOG_TWO, 0, 54);
    return ((uint64_t)(LOG_TWO + max_int(log_work, 0) % LOG_TWO) << doublings) / LOG_TWO;
}

void begin_ration(const Driver *driver, int log_work) {
    Worker *worker = driver->worker;
    worker->budget.work =
        worker_work(worker) + work_of_log(log_work) / driver->searcher->scheduler.size + 1;
}

static void resume(Worker *worker) {
    scheduler_resume(&worker->thread);
    worker_keep_budget(worker);
}

bool end_ration(const Driver *driver) {
    Worker *worker = driver->worker;
    worker->budget.work = 0;
    if (!worker_aborted(worker))
        return false;
    resume(worker);
    return !worker_aborted(worker);
}

void set_soft_deadline(const Driver *driver, double deadline) {
    driver->worker->budget.deadline = deadline;
    resume(driver->worker);
}

void announce(const Driver *driver, const Goal *goal, outflank_pass pass) {
    Snapshot *snapshot = driver->snapshot;
    atomic_store(&snapshot->pass, pass);
    if (goal->parent) {
        atomic_store(&snapshot->earlier_moves, (int)(goal->parent->children - goal));
        atomic_store(&snapshot->move_count, goal->parent->child_count);
    } else {
        atomic_store(&snapshot->earlier_moves, searcher_root_moves(driver->searcher));
        atomic_store(&snapshot->move_count, count_bits(driver->routines->moves(goal->board)));
    }
}

typedef struct BothSides {
    const Routines *routines;
    Board board;
    int alphas[2]; /* below the estimate, and above it */
    int selectivity;
} BothSides;

/* An answer against the estimate makes the other question pointless. */
static bool ask_one_side(void *worker, void *context, int side) {
    const BothSides *both = context;
    int alpha = both->alphas[side];
    int move;
    int score =
        both->selectivity == 0
            ? both->routines->prove_board(worker, both->board, alpha).score
            : both->routines->selective_board(worker, both->board, alpha, both->selectivity, &move)
                  .discs;
    return !worker_aborted(worker) && (score > alpha) == side;
}

void ask_both_sides(const Driver *driver, const Goal *goal, int selectivity) {
    if (driver->searcher->scheduler.size == 1 || goal_decided(goal))
        return;
    BothSides both = {driver->routines, goal->board, {0}, selectivity};
    for (int side = 0; side < 2; side++)
        both.alphas[side] = useful_alpha(goal->window, goal->lower, goal->upper,
                                         goal->estimate.discs - 1 + 2 * side);
    if (both.alphas[0] != both.alphas[1])
        split_run(&driver->worker->thread, (SplitWork){ask_one_side, &both, 0, 2, MAX_PRIORITY, 0});
}

int prove_goal(const Driver *driver, Goal *goal, int alpha) {
    ScoredMove best = driver->routines->prove_board(driver->worker, goal->board, alpha);
    if (worker_aborted(driver->worker))
        return NO_SCORE;
    if (best.score < goal->lower || best.score > goal->upper) {
        worker_report_contradiction(driver->worker);
        return NO_SCORE;
    }
    if (best.score < alpha) {
        goal->upper = best.score;
    } else {
        goal->lower = best.score;
        goal->move = best.move;
        if (goal->estimate.discs <= best.score) /* else it is merely good enough */
            goal->estimate_move = best.move;
    }
    goal->estimate.discs = clamp_int(goal->estimate.discs, goal->lower, goal->upper);
    if (goal->upper == -MAX_SCORE)
        goal->move = goal->estimate_move; /* every move loses everything */
    else if (goal_decided(goal) && goal->move != NO_MOVE)
        goal->estimate_move = goal->move;
    goal_publish(goal, driver->snapshot);
    return best.score;
}
