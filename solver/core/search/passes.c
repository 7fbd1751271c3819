/* The passes that narrow a goal's score: a look-ahead, selective ones, and the proof. */
#include <limits.h>

#include "search/driver.h"

/* Logs of work, in 1/NAT: the least that is rationed, and what an overrun adds to a prediction. */
enum { LEAST_RATION = 11 * NAT, CORRECTION = NAT };

static int look_ahead_limit(int empties) {
    return clamp_int(empties / 2 - 5, 0, 6);
}

static void look_ahead_pass(const Driver *driver, Goal *goal) {
    int depth = goal->next_depth;
    goal->next_depth += 2;
    announce(driver, goal, OUTFLANK_PASS_MIDGAME);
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

static void selective_pass(const Driver *driver, Goal *goal, outflank_pass pass, int selectivity) {
    announce(driver, goal, pass);
    ask_both_sides(driver, goal, selectivity);
    Mtdf mtdf = mtdf_begin(goal->lower, goal->upper, goal->estimate.discs);
    while (!window_decided(goal->window, mtdf.lower, mtdf.upper)) {
        int alpha = mtdf_next_alpha(&mtdf, goal->window);
        int move;
        announce(driver, goal, pass);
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

/* That a move falls short of the score also proves that it does no better, and not the reverse. So
 * where both will be needed, the harder proof comes first. */
static void rule_out_ties(const Driver *driver, const Goal *goal) {
    int alpha = useful_alpha(goal->window, goal->lower, goal->upper, goal->estimate.discs - 1);
    for (Bits moves = driver->routines->moves(goal->board); moves;) {
        int move = take_bit(&moves);
        Board child =
            board_after_move(goal->board, move, driver->routines->flips(goal->board, move));
        if (move != goal->estimate_move &&
            driver->routines->prove_board(driver->worker, child, -alpha).score < -alpha)
            return; /* it may be the best, and the score higher */
    }
}

static void exact_pass(const Driver *driver, Goal *goal) {
    if (goal->wants_ties && goal->basis.selectivity > 0)
        rule_out_ties(driver, goal);
    announce(driver, goal, OUTFLANK_PASS_EXACT);
    ask_both_sides(driver, goal, 0);
    Mtdf mtdf = mtdf_begin(goal->lower, goal->upper, goal->estimate.discs);
    for (int score = 0; score != NO_SCORE && !goal_decided(goal);) {
        announce(driver, goal, OUTFLANK_PASS_EXACT);
        score = prove_goal(driver, goal, mtdf_next_alpha(&mtdf, goal->window));
        mtdf_step(&mtdf, score);
    }
}

static bool is_open(const Driver *driver, const Goal *goal) {
    return !goal_decided(goal) && !worker_aborted(driver->worker);
}

static void run_pass(const Driver *driver, Goal *goal, Pass pass) {
    Worker *worker = driver->worker;
    int level = (int)pass - PASS_FIRST_SELECTIVE;
    Mark start = mark_now(worker);
    if (pass == PASS_LOOK_AHEAD)
        look_ahead_pass(driver, goal);
    else if (pass == PASS_EXACT)
        exact_pass(driver, goal);
    else
        selective_pass(driver, goal, OUTFLANK_PASS_SELECTIVE_1 + level,
                       pass_selectivity(&worker->tuning, level, board_empties(goal->board)));
    tally_pass(worker, pass, start);
}

/* Returns whether the pass overran. */
static bool run_rationed(const Driver *driver, Goal *goal, Pass pass, int log_work) {
    begin_ration(driver, max_int(log_work, LEAST_RATION + goal->cost_correction));
    run_pass(driver, goal, pass);
    return end_ration(driver);
}

/* Of the one or two proofs that would decide the goal if its estimate is right. */
static int goal_cost(const Driver *driver, const Goal *goal) {
    int score = goal->estimate.discs;
    int low = useful_alpha(goal->window, goal->lower, goal->upper, score - 1);
    int high = useful_alpha(goal->window, goal->lower, goal->upper, score + 1);
    int cost = proof_cost(driver, goal->board, low, score > low);
    if (high != low)
        cost = add_logs(cost, proof_cost(driver, goal->board, high, false));
    return cost + goal->cost_correction;
}

static int first_size(const Tuning *tuning, Pass pass) {
    const int from[] = {tuning->first_pass_from, tuning->second_pass_from, tuning->third_pass_from};
    return from[pass - PASS_FIRST_SELECTIVE];
}

/* Takes a goal through its passes up to `last`. A selective pass runs only if the proof is
 * predicted to be large enough to repay it, and gets a share of that cost. If it needs more, the
 * proof gets as much; if that is not enough either, the prediction was too low. The tables keep
 * what each try has found, so the waste is a small multiple of the cheaper way. */
static void advance(const Driver *driver, Goal *goal, Pass last) {
    const Tuning *tuning = &driver->worker->tuning;
    int empties = board_empties(goal->board);
    while (is_open(driver, goal) && goal->next_pass <= last) {
        Pass pass = goal->next_pass;
        if (pass == PASS_EXACT) {
            run_pass(driver, goal, pass);
            return;
        }
        if (empties < first_size(tuning, pass)) {
            goal->next_pass++;
            continue;
        }
        int cost = goal_cost(driver, goal);
        bool pays = size_for_cost(tuning, cost) >= first_size(tuning, pass);
        if (!pays && last < PASS_EXACT)
            return;
        if (pays && !run_rationed(driver, goal, pass, cost + tuning->pass_ration))
            goal->next_pass += !worker_aborted(driver->worker);
        else if (run_rationed(driver, goal, PASS_EXACT,
                              cost + (pays ? tuning->pass_ration : tuning->proof_ration)))
            goal->cost_correction += CORRECTION;
    }
}

/* Each pass goes over all the goals before the next, so a stop leaves them equally well known. */
void goals_solve(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count) {
    Driver driver = driver_of(searcher, snapshot);
    for (int depth = 0; depth <= look_ahead_limit(board_empties(goals->board)); depth += 2)
        for (Goal *goal = goals; goal < goals + count; goal++)
            if (goal->next_depth == depth && is_open(&driver, goal) &&
                (depth <= 2 || depth <= look_ahead_limit(size_for_cost(&searcher->tuning,
                                                                       goal_cost(&driver, goal)))))
                run_pass(&driver, goal, PASS_LOOK_AHEAD);
    for (Pass pass = PASS_FIRST_SELECTIVE; pass <= PASS_EXACT; pass++)
        for (Goal *goal = goals; goal < goals + count; goal++)
            advance(&driver, goal, pass);
}

void goals_select(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count, int selectivity) {
    Driver driver = driver_of(searcher, snapshot);
    int empties = board_empties(goals->board);
    for (Pass pass = PASS_FIRST_SELECTIVE; pass < PASS_EXACT; pass++) {
        int usual = pass_selectivity(&searcher->tuning, (int)pass - PASS_FIRST_SELECTIVE, empties);
        for (Goal *goal = goals; goal < goals + count && 4 * usual < 3 * selectivity; goal++)
            advance(&driver, goal, pass);
    }
    for (Goal *goal = goals; goal < goals + count; goal++)
        if (is_open(&driver, goal))
            selective_pass(&driver, goal, OUTFLANK_PASS_SELECTIVE_3, selectivity);
}
