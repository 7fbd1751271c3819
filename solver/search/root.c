#include "search/root.h"

#include "board/moves.h"

static Worker *leader(const Root *root) {
    return root->searcher->workers[0];
}

/* From each position of the line, any move proven to reach the score is optimal. The table
 * usually knows one; if it has lost it, the search finds one again. */
static void find_line(Root *root, const Goal *goal) {
    outflank_result *result = root->result;
    Board board = goal->board;
    int length = 0;
    for (int move = goal->move, score = goal->lower; move != NO_MOVE;) {
        result->pv[length++] = (uint8_t)move;
        board = board_play(board, move);
        leader(root)->nodes++;
        score = -score;
        if (score == -MAX_SCORE)
            move = goal_create(board, 0, 0).estimate_move;
        else
            move = root->searcher->routines->prove_board(leader(root), board, score - 1).move;
        if (worker_aborted(leader(root))) {
            result->outcome = OUTFLANK_OUTCOME_STOPPED;
            return;
        }
    }
    result->pv_length = length;
}

/* Proven bounds decide the order when they are final, and estimates until then. */
static bool ranks_above(const outflank_move_score *a, const outflank_move_score *b, bool complete) {
    if (!complete && a->estimate != b->estimate)
        return a->estimate > b->estimate;
    return a->lower != b->lower ? a->lower > b->lower : a->upper > b->upper;
}

static void insert_move_score(outflank_result *result, outflank_move_score score, bool complete) {
    int at = result->move_count++;
    for (; at > 0 && ranks_above(&score, &result->moves[at - 1], complete); at--)
        result->moves[at] = result->moves[at - 1];
    result->moves[at] = score;
}

/* Scores each move. True if all are decided. */
static bool pursue_all_moves(Root *root, Goal *goal) {
    Goal replies[MAX_MOVES];
    int count = 0;
    Bits legal = board_moves(goal->board);
    do {
        int move = legal ? take_bit(&legal) : PASS;
        replies[count] =
            goal_create(board_play(goal->board, move), -goal->window_upper, -goal->window_lower);
        replies[count].parent = goal;
        replies[count++].reached_by = move;
    } while (legal);
    goal->replies = replies;
    goal->reply_count = count;
    leader(root)->nodes += count;
    goals_pursue(root->searcher, &root->bulletin, replies, count);
    goal_gather(goal);
    goal->replies = NULL;

    bool complete = true;
    for (const Goal *reply = replies; reply < replies + count; reply++)
        complete &= goal_decided(reply);
    for (const Goal *reply = replies; reply < replies + count; reply++)
        insert_move_score(root->result,
                          (outflank_move_score){reply->reached_by, -reply->upper, -reply->lower,
                                                -reply->estimate.discs},
                          complete);
    if (complete && (goal->move != NO_MOVE || goal->upper == -MAX_SCORE))
        goal->move = goal->estimate_move = root->result->moves[0].move;
    return complete;
}

static void lead(Root *root) {
    outflank_result *result = root->result;
    Goal goal = goal_create(root->board, root->window_lower, root->window_upper);
    leader(root)->nodes++;
    result->move_count = result->pv_length = 0;
    bool complete = true;
    if (root->all_moves && goal.estimate_move != NO_MOVE)
        complete = pursue_all_moves(root, &goal);
    else
        goals_pursue(root->searcher, &root->bulletin, &goal, 1);

    result->lower = goal.lower;
    result->upper = goal.upper;
    result->move = goal.move;
    result->estimate = clamp_int(goal.estimate.discs, goal.lower, goal.upper);
    result->estimate_move = goal.estimate_move;
    if (!complete || !goal_decided(&goal))
        result->outcome = OUTFLANK_OUTCOME_STOPPED;
    else
        result->outcome =
            goal.lower == goal.upper ? OUTFLANK_OUTCOME_EXACT : OUTFLANK_OUTCOME_BOUND;
    if (result->outcome == OUTFLANK_OUTCOME_EXACT && root->line) {
        Mark start = mark_now(leader(root));
        find_line(root, &goal);
        tally_pass(leader(root), PASS_LINE, start);
    }
}

void root_run(Root *root, int member) {
    Worker *worker = root->searcher->workers[member];
    if (member == 0) {
        lead(root);
        scheduler_finish(&root->searcher->scheduler);
    } else {
        scheduler_serve(&worker->thread);
    }
    atomic_store_explicit(&worker->published_nodes, worker->nodes, memory_order_relaxed);
}
