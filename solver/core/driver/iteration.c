#include "driver/iteration.h"

#include <stdlib.h>

#include "board/moves.h"

/* Logs of nodes, in 1/NAT: the smallest budget, and what an overrun adds to a prediction. */
enum { LEAST_BUDGET = 11 * NAT, CORRECTION = NAT, UNBUDGETED = INT16_MAX };

enum { DEEPEST_LOOK_AHEAD = 6 };

/* The log of the nodes of the one or two proofs that decide the goal if its estimate is right. */
static int goal_cost(const Policy *policy, const Goal *goal) {
    int score = goal->estimate.discs;
    int low = useful_alpha(goal->window, goal->lower, goal->upper, score - 1);
    int high = useful_alpha(goal->window, goal->lower, goal->upper, score + 1);
    int cost = proof_cost(&policy->evaluator, goal->board, low, score > low);
    if (high != low)
        cost = add_logs(cost, proof_cost(&policy->evaluator, goal->board, high, false));
    return cost + goal->cost_correction;
}

static int look_ahead_limit(int empties) {
    return clamp_int(empties / 2 - 5, 0, DEEPEST_LOOK_AHEAD);
}

static bool look_ahead_pays(const Policy *policy, const Goal *goal) {
    int depth = goal->next_depth;
    if (depth > (policy->every_level ? 0 : look_ahead_limit(board_empties(goal->board))))
        return false;
    return depth <= 2 || depth <= look_ahead_limit(size_for_cost(policy->evaluator.tuning,
                                                                 goal_cost(policy, goal)));
}

static void begin(Goal *goal, int level, int selectivity, int log_budget) {
    Iteration *iteration = &goal->iteration;
    log_budget = max_int(log_budget, LEAST_BUDGET + goal->cost_correction);
    *iteration =
        (Iteration){.running = true,
                    .level = level,
                    .selectivity = selectivity,
                    .mtdf = mtdf_begin(goal->lower, goal->upper, goal->estimate.discs),
                    .log_budget = log_budget,
                    .budget = log_budget == UNBUDGETED ? NO_BUDGET : budget_of_log(log_budget)};

    /* The score needs a proof that the other moves do no better, and the list of best moves a proof
     * that they do worse. The stronger proof gives the weaker for free, so it is tried first. */
    if (level == PROOF_LEVEL && goal->wants_ties && goal->basis.selectivity > 0 &&
        goal->estimate_move != PASS) {
        iteration->rivals = board_moves(goal->board) & ~bit(goal->estimate_move);
        iteration->rival_alpha =
            useful_alpha(goal->window, goal->lower, goal->upper, goal->estimate.discs - 1);
    }
}

static void begin_last(const Policy *policy, Goal *goal) {
    goal->next_level = goal->turn = PROOF_LEVEL;
    begin(goal, PROOF_LEVEL - (policy->last_selectivity > 0), policy->last_selectivity, UNBUDGETED);
}

/* The empties from which a selective level pays. */
static int level_pays_from(const Tuning *tuning, int level) {
    const int from[] = {tuning->first_pass_from, tuning->second_pass_from, tuning->third_pass_from};
    return from[level];
}

static bool skips_level(const Policy *policy, int level, int empties) {
    const Tuning *tuning = policy->evaluator.tuning;
    bool is_near_the_last =
        policy->last_selectivity > 0 &&
        4 * level_selectivity(tuning, level, empties) >= 3 * policy->last_selectivity;
    return !policy->every_level && (empties < level_pays_from(tuning, level) || is_near_the_last);
}

/* A selective level runs only if the proof is predicted to be large enough to repay it, and its
 * budget is a share of that prediction. Otherwise the proof is tried at once, also on a budget. */
static void begin_next(const Policy *policy, Goal *goal) {
    const Tuning *tuning = policy->evaluator.tuning;
    int empties = board_empties(goal->board);
    while (goal->next_level < PROOF_LEVEL && skips_level(policy, goal->next_level, empties))
        goal->next_level++;
    int level = goal->next_level;
    if (level == PROOF_LEVEL) {
        begin_last(policy, goal);
        return;
    }
    int selectivity = level_selectivity(tuning, level, empties);
    int cost = goal_cost(policy, goal);
    goal->turn = max_int(goal->turn, level);
    if (policy->every_level) {
        begin(goal, level, selectivity, UNBUDGETED);
    } else if (size_for_cost(tuning, cost) >= level_pays_from(tuning, level)) {
        begin(goal, level, selectivity, cost + tuning->pass_ration);
    } else if (policy->last_selectivity > 0) {
        begin_last(policy, goal);
    } else {
        goal->turn = PROOF_LEVEL;
        begin(goal, PROOF_LEVEL, 0, cost + tuning->proof_ration);
    }
}

/* After a selective level overruns, the proof gets the same budget. If that overruns too, the
 * prediction was too low. The tables keep what each try has found, so little is wasted. */
static void overrun(Goal *goal) {
    if (goal->iteration.level < PROOF_LEVEL) {
        begin(goal, PROOF_LEVEL, 0, goal->iteration.log_budget);
    } else {
        goal->iteration.running = false;
        goal->cost_correction += CORRECTION;
    }
}

bool iteration_ready(const Policy *policy, Goal *goal) {
    Iteration *iteration = &goal->iteration;
    if (goal_decided(goal))
        return false;
    if (iteration->running &&
        window_decided(goal->window, iteration->mtdf.lower, iteration->mtdf.upper)) {
        iteration->running = false;
        goal->next_level++;
    }
    if (goal->next_level == LEVELS)
        return false;
    if (look_ahead_pays(policy, goal)) {
        goal->turn = goal->next_depth - DEEPEST_LOOK_AHEAD - 1; /* before any level */
    } else if (!iteration->running) {
        goal->next_depth = NO_MORE_LOOK_AHEAD;
        begin_next(policy, goal);
    }
    return true;
}

static Question mtdf_question(Goal *goal) {
    Iteration *iteration = &goal->iteration;
    int alpha = mtdf_next_alpha(&iteration->mtdf, goal->window);
    Mtdf expected = iteration->mtdf;
    mtdf_step(&expected, clamp_int(goal->estimate.discs, expected.lower, expected.upper));
    bool is_last = window_decided(goal->window, expected.lower, expected.upper);
    return (Question){.board = goal->board,
                      .alpha = alpha,
                      .level = iteration->level,
                      .selectivity = iteration->selectivity,
                      .budget = iteration->budget,
                      .window = goal->window,
                      .next_alpha = is_last ? NO_ALPHA : mtdf_next_alpha(&expected, goal->window),
                      .is_first = iteration->mtdf.run == 0,
                      .pass = OUTFLANK_PASS_SELECTIVE_1 + iteration->level,
                      .goal = goal,
                      .move = goal->reached_by};
}

int iteration_questions(Goal *goal, Question *questions) {
    const Iteration *iteration = &goal->iteration;
    if (!iteration->running) {
        questions[0] = (Question){.kind = ASK_LOOK_AHEAD,
                                  .board = goal->board,
                                  .depth = goal->next_depth,
                                  .budget = NO_BUDGET,
                                  .pass = OUTFLANK_PASS_MIDGAME,
                                  .goal = goal,
                                  .move = goal->reached_by};
        return 1;
    }
    if (!iteration->rivals) {
        questions[0] = mtdf_question(goal);
        return 1;
    }
    int count = ask_of_moves(goal->board, iteration->rivals, iteration->rival_alpha, questions);
    for (int i = 0; i < count; i++) {
        questions[i].goal = goal;
        questions[i].budget = iteration->budget;
    }
    return count;
}

static void take_look_ahead(Goal *goal, int depth, Answer answer) {
    goal->estimate.discs = clamp_int(nearest_score(answer.score), goal->lower, goal->upper);
    goal->basis = (Basis){.value = answer.score, .depth = depth};
    if (answer.move != NO_MOVE)
        goal->estimate_move = answer.move;
    /* A likely wipe-out is quicker to prove than to estimate any deeper. */
    bool is_wipe_out = depth > 0 && abs(goal->estimate.discs) == MAX_SCORE;
    goal->next_depth = is_wipe_out ? NO_MORE_LOOK_AHEAD : depth + 2;
}

static void take_estimate(Goal *goal, int alpha, Answer answer) {
    const Mtdf *mtdf = &goal->iteration.mtdf;
    goal->estimate.discs = clamp_int(goal->estimate.discs, mtdf->lower, mtdf->upper);
    if (answer.score > alpha && answer.move != NO_MOVE)
        goal->estimate_move = answer.move;
    if (mtdf->lower == mtdf->upper)
        goal->basis =
            (Basis){mtdf->lower * DISC, board_empties(goal->board), goal->iteration.selectivity};
}

bool iteration_take(const Question *question, Answer answer) {
    Goal *goal = question->goal;
    Iteration *iteration = &goal->iteration;
    if (iteration->budget != NO_BUDGET)
        iteration->budget -= answer.work;
    if (answer.outcome == GAVE_UP) {
        overrun(goal);
    } else if (question->kind == ASK_LOOK_AHEAD) {
        take_look_ahead(goal, question->depth, answer);
    } else if (iteration->rivals) {
        /* A rival that is not refuted may be the best move, with a higher score than expected. */
        bool refuted = answer.score > question->alpha;
        iteration->rivals = refuted ? iteration->rivals & ~bit(question->move) : 0;
    } else {
        mtdf_step(&iteration->mtdf, answer.score);
        if (iteration->level == PROOF_LEVEL)
            return goal_take_proof(goal, question->alpha, answer.score, answer.move);
        take_estimate(goal, question->alpha, answer);
    }
    return true;
}
