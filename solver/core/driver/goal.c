#include "driver/goal.h"

#include "board/moves.h"

Goal goal_create(Board board, Window window) {
    Goal goal = {.board = board,
                 .window = window,
                 .lower = -MAX_SCORE,
                 .upper = MAX_SCORE,
                 .move = NO_MOVE,
                 .reached_by = NO_MOVE,
                 .estimate_move = first_legal_move(board)};
    if (goal.estimate_move == NO_MOVE)
        goal.lower = goal.upper = goal.estimate.discs = board_final_score(board);
    return goal;
}

void goal_narrow(Goal *goal, int lower, int upper, int move) {
    goal->upper = min_int(goal->upper, upper);
    if (lower > goal->lower || (lower == goal->lower && move != NO_MOVE)) {
        goal->lower = lower;
        goal->move = move;
        if (move != NO_MOVE && goal->estimate.discs <= lower) /* else it is merely good enough */
            goal->estimate_move = move;
    }
    goal->estimate.discs = clamp_int(goal->estimate.discs, goal->lower, goal->upper);
    if (goal->upper == -MAX_SCORE)
        goal->move = goal->estimate_move; /* every move loses everything */
    else if (goal_decided(goal) && goal->move != NO_MOVE)
        goal->estimate_move = goal->move;

    Mtdf *mtdf = &goal->iteration.mtdf;
    mtdf->lower = clamp_int(mtdf->lower, goal->lower, goal->upper);
    mtdf->upper = clamp_int(mtdf->upper, goal->lower, goal->upper);
}

bool goal_take_proof(Goal *goal, int alpha, int score, int move) {
    if (score < goal->lower || score > goal->upper)
        return false;
    if (score > alpha)
        goal_narrow(goal, score, MAX_SCORE, move);
    else
        goal_narrow(goal, -MAX_SCORE, score, NO_MOVE);
    return true;
}

void goal_gather(Goal *root) {
    if (root->child_count == 0)
        return;
    int upper = -MAX_SCORE;
    root->estimate.discs = NO_SCORE;
    for (const Goal *child = root->children; child < root->children + root->child_count; child++) {
        upper = max_int(upper, -child->lower);
        if (-child->upper > root->lower) {
            root->lower = -child->upper;
            root->move = child->reached_by;
        }
        if (-child->estimate.discs > root->estimate.discs ||
            (-child->estimate.discs == root->estimate.discs &&
             -child->basis.value > root->basis.value)) {
            root->basis =
                (Basis){-child->basis.value, child->basis.depth + (child->reached_by != PASS),
                        child->basis.selectivity};
            root->estimate.discs = -child->estimate.discs;
            root->estimate_move = child->reached_by;
        }
    }
    root->upper = min_int(root->upper, upper);
}
