/* For a solve that is running out of time: the tightest bounds that can still be proven. */
#include "search/driver.h"

/* Logs of work, in 1/NAT. A proof gets more than it is predicted to need. */
enum { FIRST_EFFORT = 10 * NAT, EFFORT_GROWTH = NAT, ALLOWANCE = 2 * NAT, LONG_SHOT = 4 * NAT };

/* The alpha nearest to the estimate whose proof is predicted to cost no more than `effort`. A side
 * with no bound yet starts at the far end, however little that proves. NO_ALPHA if there is none.
 */
static int affordable_alpha(const Driver *driver, const Goal *goal, bool above, int effort) {
    int step = above ? 2 : -2;
    int loosest = above ? goal->lower + 1 : goal->upper - 1;
    if ((goal->estimate.discs - loosest) * step < 0)
        return NO_ALPHA;
    if (loosest * step == -2 * (MAX_SCORE - 1))
        return proof_cost(driver, goal->board, loosest, above) <= effort + LONG_SHOT ? loosest
                                                                                     : NO_ALPHA;
    int tightest = NO_ALPHA;
    for (int alpha = loosest; (goal->estimate.discs - alpha) * step > 0; alpha += step)
        if (proof_cost(driver, goal->board, alpha, above) <= effort)
            tightest = alpha;
    return tightest;
}

/* `caution` grows with each overrun, so that the next try aims lower for its effort. */
static void tighten(const Driver *driver, Goal *goal, bool above, int effort, int *caution) {
    if (goal_decided(goal) || worker_aborted(driver->worker))
        return;
    int alpha = affordable_alpha(driver, goal, above, effort - *caution);
    if (alpha == NO_ALPHA)
        return;
    announce(driver, goal, OUTFLANK_PASS_BOUNDS);
    begin_ration(driver, effort + ALLOWANCE);
    prove_goal(driver, goal, alpha);
    if (end_ration(driver))
        *caution = min_int(*caution + EFFORT_GROWTH, LONG_SHOT);
    else
        *caution = max_int(*caution - EFFORT_GROWTH / 2, -ALLOWANCE / 2);
}

void goals_bound(Searcher *searcher, Snapshot *snapshot, Goal *goals, int count, int log_nodes) {
    Driver driver = driver_of(searcher, snapshot);
    int cautions[MAX_MOVES][2] = {{0}};
    for (int effort = min_int(FIRST_EFFORT, log_nodes); effort <= log_nodes + ALLOWANCE;
         effort += EFFORT_GROWTH)
        for (int i = 0; i < count; i++) {
            bool ahead = goals[i].estimate.discs >= 0; /* the bound that is likely the cheaper */
            tighten(&driver, &goals[i], ahead, effort, &cautions[i][ahead]);
            tighten(&driver, &goals[i], !ahead, effort, &cautions[i][!ahead]);
        }
}
