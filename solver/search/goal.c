#include "search/goal.h"

#include <limits.h>

#include "board/moves.h"

typedef struct Pursuit {
    const Routines *routines;
    Worker *worker;
    Bulletin *bulletin;
} Pursuit;

/* A bisection that starts at a guess and lengthens its stride while it keeps going one way. */
typedef struct Walk {
    int lower, upper;
    int alpha;
    int run; /* answers in a row on one side, signed */
} Walk;

Goal goal_create(Board board, int window_lower, int window_upper) {
    Goal goal = {.board = board,
                 .window_lower = window_lower,
                 .window_upper = window_upper,
                 .lower = -MAX_SCORE,
                 .upper = MAX_SCORE,
                 .move = NO_MOVE,
                 .estimate_move = NO_MOVE};
    Bits moves = board_moves(board);
    if (!moves && board_game_over(board))
        goal.lower = goal.upper = goal.estimate.discs = board_final_score(board);
    else
        goal.estimate_move = moves ? first_bit(moves) : PASS;
    return goal;
}

static bool decided(const Goal *goal, int lower, int upper) {
    return lower >= upper || lower >= goal->window_upper || upper <= goal->window_lower;
}

bool goal_decided(const Goal *goal) {
    return decided(goal, goal->lower, goal->upper);
}

/* The next question: an odd alpha between the bounds whose answer matters to the window. */
static int walk_question(Walk *walk, const Goal *goal) {
    int lowest = max_int(walk->lower + 1, goal->window_lower | 1);
    int highest = min_int(walk->upper - 1, (goal->window_upper - 1) | 1);
    walk->alpha = clamp_int(walk->alpha, lowest, highest);
    return walk->alpha;
}

static void walk_answer(Walk *walk, int score) {
    int side = score > walk->alpha ? 1 : -1;
    if (side > 0)
        walk->lower = min_int(score, walk->upper);
    else
        walk->upper = max_int(score, walk->lower);
    walk->run = walk->run * side > 0 ? walk->run + side : side;
    walk->alpha = score + side * (1 + 2 * ((walk->run * side) / 3));
}

/* Starts on the side of the guess that is nearer a draw, where the cheaper proof usually is. */
static Walk walk_begin(const Goal *goal) {
    int guess = goal->estimate.discs;
    return (Walk){goal->lower, goal->upper, guess + (guess < 0 ? 1 : -1), 0};
}

void goal_gather(Goal *goal) {
    goal->upper = -MAX_SCORE;
    goal->estimate.discs = NO_SCORE;
    for (const Goal *reply = goal->replies; reply < goal->replies + goal->reply_count; reply++) {
        goal->upper = max_int(goal->upper, -reply->lower);
        if (-reply->upper > goal->lower) {
            goal->lower = -reply->upper;
            goal->move = reply->reached_by;
        }
        if (-reply->estimate.discs > goal->estimate.discs) {
            goal->estimate.discs = -reply->estimate.discs;
            goal->estimate_move = reply->reached_by;
        }
    }
}

static void publish(const Pursuit *pursuit, Goal *goal) {
    if (goal->parent) {
        goal = goal->parent;
        goal_gather(goal);
    }
    Bulletin *bulletin = pursuit->bulletin;
    atomic_store(&bulletin->lower, goal->lower);
    atomic_store(&bulletin->upper, goal->upper);
    atomic_store(&bulletin->estimate, goal->estimate.discs);
    atomic_store(&bulletin->move, goal->estimate_move);
}

/* Past the evaluator's range no proof will come in time, so the time goes to the estimate. */
static int deepest_look(const Pursuit *pursuit, int empties) {
    bool hurried = pursuit->worker->watch.deadline > 0 && empties > LAST_HEAD + 2;
    return hurried ? empties - 28 : clamp_int(empties / 2 - 5, 0, 6);
}

static void look_ahead_pass(const Pursuit *pursuit, Goal *goal) {
    int depth = goal->next_look;
    goal->next_look += 2;
    ScoredMove best = pursuit->routines->look_ahead_board(pursuit->worker, goal->board, depth);
    if (worker_aborted(pursuit->worker))
        return;
    goal->estimate.discs = (best.score + (MAX_SCORE + 1) * DISC) / (2 * DISC) * 2 - MAX_SCORE;
    goal->estimate_move = best.move == NO_MOVE ? goal->estimate_move : best.move;
    publish(pursuit, goal);
    if (depth > 0 && (goal->estimate.discs == MAX_SCORE || goal->estimate.discs == -MAX_SCORE))
        goal->next_look = INT_MAX; /* probably a wipe-out: quicker to prove than to look into */
}

static void selective_pass(const Pursuit *pursuit, Goal *goal, int level) {
    Walk walk = walk_begin(goal);
    while (!decided(goal, walk.lower, walk.upper)) {
        int alpha = walk_question(&walk, goal);
        int move;
        Estimate score =
            pursuit->routines->selective_board(pursuit->worker, goal->board, alpha, level, &move);
        if (worker_aborted(pursuit->worker))
            return;
        walk_answer(&walk, score.discs);
        goal->estimate.discs = clamp_int(goal->estimate.discs, walk.lower, walk.upper);
        if (score.discs > alpha && move != NO_MOVE)
            goal->estimate_move = move;
        publish(pursuit, goal);
    }
}

static void exact_pass(const Pursuit *pursuit, Goal *goal) {
    Walk walk = walk_begin(goal);
    while (!goal_decided(goal)) {
        int alpha = walk_question(&walk, goal);
        ScoredMove best = pursuit->routines->prove_board(pursuit->worker, goal->board, alpha);
        if (worker_aborted(pursuit->worker))
            return;
        walk_answer(&walk, best.score);
        goal->lower = walk.lower;
        goal->upper = walk.upper;
        if (best.score > alpha)
            goal->move = goal->estimate_move = best.move;
        goal->estimate.discs = clamp_int(goal->estimate.discs, goal->lower, goal->upper);
        publish(pursuit, goal);
    }
    if (goal->upper == -MAX_SCORE)
        goal->move = goal->estimate_move; /* every move loses everything */
}

static void run_pass(const Pursuit *pursuit, Goal *goal, Pass pass) {
    Worker *worker = pursuit->worker;
    if (goal_decided(goal) || worker_aborted(worker))
        return;
    const Tuning *tuning = &worker->tuning;
    const int from[] = {tuning->first_pass_from, tuning->second_pass_from, tuning->third_pass_from};
    int selective = (int)pass - PASS_FIRST_SELECTIVE;
    int empties = board_empties(goal->board);
    Mark start = mark_now(worker);
    if (pass == PASS_LOOK_AHEAD)
        look_ahead_pass(pursuit, goal);
    else if (pass == PASS_EXACT)
        exact_pass(pursuit, goal);
    else if (empties >= from[selective])
        selective_pass(pursuit, goal, pass_selectivity(tuning, selective, empties));
    tally_pass(worker, pass, start);
}

/* Each pass goes over all the goals before the next, so a stop leaves them equally well known. */
void goals_pursue(Searcher *searcher, Bulletin *bulletin, Goal *goals, int count) {
    Pursuit pursuit = {searcher->routines, searcher->workers[0], bulletin};
    for (int depth = 0; depth <= deepest_look(&pursuit, board_empties(goals->board)); depth += 2)
        for (Goal *goal = goals; goal < goals + count; goal++)
            if (goal->next_look == depth)
                run_pass(&pursuit, goal, PASS_LOOK_AHEAD);
    for (Pass pass = PASS_FIRST_SELECTIVE; pass <= PASS_EXACT; pass++)
        for (Goal *goal = goals; goal < goals + count; goal++)
            run_pass(&pursuit, goal, pass);
}
