#include "tasks/estimate/deepening.h"

#include <math.h>
#include <stdlib.h>

#include "built_isas.h"
#include "tasks/estimate/midgame.h"

#define DECLARE(name, NAME) extern MidgameSearch midgame_search_##name;
#define LIST(name, NAME) [OUTFLANK_ISA_##NAME] = midgame_search_##name,
BUILT_ISAS(DECLARE)
static MidgameSearch *const search_for_isa[] = {BUILT_ISAS(LIST)};

/* The first selective level takes as long as this many midgame nodes for each node of the solve. */
#define FIRST_LEVEL_SHARE 0.005

/* If that level fits in the time limit, the midgame search takes this share of the level's time. */
#define PRELUDE_SHARE 0.1

/* A lopsided score, or one far outside the window, may be proven much sooner than predicted. Most
 * of the time is then kept for the proof. */
enum { LOPSIDED = 48, FAR_OUTSIDE = 12 };
#define SHARE_BEFORE_A_QUICK_PROOF 0.1

/* The most nodes that a solve with no time limit spends on its first estimate. */
enum { MOST_UNTIMED_NODES = 2000000, MOST_BEFORE_A_QUICK_PROOF = 10000 };

enum { DEEPEST_UNPRUNED = 4, ASPIRATION = DISC };

/* One iteration, in an aspiration window around the last value. */
static void deepen(Worker *worker, Midgame *midgame, MidgameSearch *search, Goal *goal, int depth) {
    int width = depth > DEEPEST_UNPRUNED ? ASPIRATION : 2 * BEYOND_ANY_MIDGAME_VALUE;
    for (int centre = goal->basis.value;; width *= 2) {
        int alpha = max_int(centre - width, -BEYOND_ANY_MIDGAME_VALUE);
        int beta = min_int(centre + width, BEYOND_ANY_MIDGAME_VALUE);
        ScoredMove best = search(worker, midgame, goal->board, depth, alpha, beta);
        if (best.score > alpha)
            goal->estimate_move = best.move;
        if (depth > 0 && worker_aborted(worker))
            return;
        centre = best.score;
        if (alpha < best.score && best.score < beta) {
            goal->basis = (Basis){.value = best.score, .depth = depth};
            goal->estimate.discs = nearest_score(best.score);
            return;
        }
    }
}

static bool proof_may_be_quick(const Goal *root) {
    int score = root->estimate.discs;
    return abs(score) >= LOPSIDED || score >= root->window.upper + FAR_OUTSIDE ||
           score <= root->window.lower - FAR_OUTSIDE;
}

static bool time_to_hand_over(const Searcher *searcher, const Goal *root, double solve_nodes,
                              double start) {
    const Worker *worker = searcher->workers[0];
    double nodes = (double)worker->nodes * searcher->scheduler.size;
    double level_nodes = solve_nodes * FIRST_LEVEL_SHARE;
    if (worker->watch.deadline == 0)
        return nodes >= fmin(level_nodes * PRELUDE_SHARE, proof_may_be_quick(root)
                                                              ? MOST_BEFORE_A_QUICK_PROOF
                                                              : MOST_UNTIMED_NODES);
    double spent = clock_seconds() - start;
    double left = worker->watch.deadline - start - spent;
    if (proof_may_be_quick(root))
        return abs(root->estimate.discs) == MAX_SCORE || nodes >= level_nodes * PRELUDE_SHARE ||
               spent >= left * SHARE_BEFORE_A_QUICK_PROOF;
    return nodes >= level_nodes * PRELUDE_SHARE && spent * level_nodes < left * nodes;
}

void deepen_goals(Solve *solve, Deepening deepening) {
    const Searcher *searcher = solve->solver->searcher;
    MidgameSearch *search = search_for_isa[solve->solver->config.isa];
    Worker *worker = searcher->workers[0];
    Midgame midgame = {0};
    Goal *root = &solve->driver.root;
    Goal *goals = solve->driver.goals;
    int first_ply = goals != root && goals->reached_by != PASS;
    int last = min_int(max_int(deepening.depth - first_ply, 0), board_empties(goals->board));
    double start = clock_seconds();
    for (int depth = min_int(goals->basis.depth, last); depth <= last; depth++) {
        midgame.prunes = !deepening.full_width && depth + first_ply > DEEPEST_UNPRUNED;
        for (Goal *goal = goals; goal < goals + solve->driver.goal_count; goal++) {
            goal->next_depth = NO_MORE_LOOK_AHEAD;
            if (!goal_decided(goal) && (depth == 0 || !worker_aborted(worker)))
                deepen(worker, &midgame, search, goal, depth);
        }
        goal_gather(root);
        solve_publish(solve);
        if (worker_aborted(worker) ||
            (isfinite(deepening.solve_nodes) && depth >= 2 &&
             time_to_hand_over(searcher, root, deepening.solve_nodes, start)))
            return;
    }
}
