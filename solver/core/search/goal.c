#include "search/goal.h"

#include "board/moves.h"

Goal goal_create(Board board, Window window) {
    Goal goal = {.board = board,
                 .window = window,
                 .lower = -MAX_SCORE,
                 .upper = MAX_SCORE,
                 .move = NO_MOVE,
                 .next_pass = PASS_FIRST_SELECTIVE,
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
