#include "search/root.h"

#include "board/moves.h"
#include "search/result.h"

static Worker *leader(const Root *root) {
    return root->searcher->workers[0];
}

/* The table usually knows a move; if it has lost it, the search finds one again. */
static bool search_best_move(void *context, Board board, int score, int *move) {
    const Root *root = context;
    ScoredMove best = root->searcher->routines->prove_board(leader(root), board, score - 1);
    if (!worker_aborted(leader(root)) && best.score != score)
        worker_report_contradiction(leader(root));
    *move = best.move;
    return !worker_aborted(leader(root));
}

static void find_pv(Root *root) {
    Mark start = mark_now(leader(root));
    atomic_store(&root->snapshot.pass, OUTFLANK_PASS_LINE);
    atomic_store(&root->snapshot.move_count, 0);
    if (!result_add_pv(root->result, root->board, search_best_move, root))
        worker_report_contradiction(leader(root));
    leader(root)->nodes += root->result->pv_length;
    tally_pass(leader(root), PASS_LINE, start);
}

static void solve_goals(Root *root, Goal *goals, int count) {
    if (root->solve_goals)
        root->solve_goals(root->searcher, &root->snapshot, goals, count, root->context);
    else
        goals_solve(root->searcher, &root->snapshot, goals, count);
}

/* Scores each move. True if all are decided. */
static bool solve_all_moves(Root *root, Goal *goal) {
    Goal children[MAX_MOVES];
    int count = 0;
    Bits legal = board_moves(goal->board);
    do {
        int move = legal ? take_bit(&legal) : PASS;
        children[count] =
            goal_create(board_play(goal->board, move), window_for_child(goal->window));
        children[count].parent = goal;
        children[count++].reached_by = move;
    } while (legal);
    goal->children = children;
    goal->child_count = count;
    leader(root)->nodes += count;
    solve_goals(root, children, count);
    goal_gather(goal);
    goal->children = NULL;

    bool decided = true;
    for (const Goal *child = children; child < children + count; child++) {
        decided &= goal_decided(child);
        root->result->moves[root->result->move_count++] = (outflank_move_score){
            child->reached_by, -child->upper, -child->lower, -child->estimate.discs};
    }
    return decided;
}

/* Each move is mostly settled already, by the proof that none does better or by its own score. */
static bool find_best_moves(Root *root, const Goal *goal) {
    for (Bits moves = board_moves(goal->board); moves && !worker_aborted(leader(root));) {
        int move = take_bit(&moves);
        if (move == goal->move || goal->lower == -MAX_SCORE ||
            root->searcher->routines
                    ->prove_board(leader(root), board_play(goal->board, move), 1 - goal->lower)
                    .score <= -goal->lower)
            root->result->best_moves |= bit(move);
    }
    if (worker_aborted(leader(root)))
        root->result->best_moves = 0;
    return !worker_aborted(leader(root));
}

static void lead(Root *root) {
    outflank_result *result = root->result;
    Goal goal = goal_create(root->board, root->window);
    goal.wants_ties = root->best_moves;
    leader(root)->nodes++;
    result->move_count = 0;
    bool moves_decided = true;
    if (root->all_moves && goal.estimate_move != NO_MOVE)
        moves_decided = solve_all_moves(root, &goal);
    else
        solve_goals(root, &goal, 1);
    root->goal = goal;
    if (root->best_moves && moves_decided && goal.lower == goal.upper)
        moves_decided = find_best_moves(root, &goal);

    result->lower = goal.lower;
    result->upper = goal.upper;
    result->move = goal.move;
    result->estimate = goal.estimate.discs;
    result->estimate_move = goal.estimate_move;
    result_conclude(result, moves_decided && goal_decided(&goal));
    if (result->outcome == OUTFLANK_OUTCOME_EXACT && root->with_pv)
        find_pv(root);
}

void root_run(Root *root, int thread) {
    Worker *worker = root->searcher->workers[thread];
    worker->root_empties = root->all_moves ? 0 : board_empties(root->board);
    if (thread == 0) {
        lead(root);
        scheduler_finish(&root->searcher->scheduler);
    } else {
        scheduler_serve(&worker->thread);
    }
    atomic_store_explicit(&worker->published_nodes, worker->nodes, memory_order_relaxed);
}
