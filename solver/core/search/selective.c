/* The selective search: to the end of the game, but pruned by ProbCut. It may read proven bounds,
 * but stores only in the table of estimates, from which the exact search takes nothing but hints.
 */
#include "search/search.h"

#include "search/move_order.h"
#include "search/siblings.h"

/* ProbCut: +1 if a short search is well above alpha, -1 if well below, and 0 if it is unsure.
 * The margin follows the error that the evaluator predicts for this very position. */
static int probcut(Worker *worker, const Position *position, int alpha, int selectivity) {
    const Tuning *tuning = &worker->tuning;
    ProofEstimate proof = static_proof_estimate(worker, position, alpha);
    int margin = proof.scale * selectivity / 16;
    int lead = proof.value - alpha * DISC;
    int side = lead > 0 ? 1 : -1;
    if (side * lead > margin * tuning->static_prune / 16)
        return side;
    if (side * lead < margin / 2)
        return 0;
    int bound = alpha * DISC + side * margin;
    int deeper = look_ahead(worker, position, 2, bound - 1, bound + 1).score;
    return side * (deeper - bound) > 0 ? side : 0;
}

/* The next question or pass will want many of these proofs again. In a large team it nearly always
 * comes on another thread, so there they go to the shared table in place of this thread's cache. */
static int prove_leaf(Worker *worker, const Position *position, int alpha, int empties) {
    return in_large_team(worker) ? prove_with_move(worker, position, alpha, empties).score
                                 : prove(worker, position, alpha, empties);
}

static Estimate selective_score(Worker *worker, const Position *position, int alpha, int empties,
                                int selectivity) {
    if (empties < worker->tuning.prune_from)
        return (Estimate){prove_leaf(worker, position, alpha, empties)};
    int ceiling = stability_bound(worker, position->board, alpha);
    if (ceiling < alpha)
        return (Estimate){ceiling};
    int side = probcut(worker, position, alpha, selectivity);
    if (side != 0)
        return (Estimate){alpha + side};
    int move;
    return selective_search(worker, position, alpha, selectivity, &move);
}

static int selective_child(Worker *worker, const Node *node, const Position *child) {
    return -selective_score(worker, child, -node->alpha, node->empties - 1, node->selectivity)
                .discs;
}

static bool selective_task(void *worker, void *node, int index) {
    return search_child(worker, node, index, selective_child);
}

/* A move into a position that a search this selective has already found to fail low, if there is
 * one. */
static ScoredMove estimated_transposition_cutoff(Worker *worker, const Node *node) {
    const Position *end = node->children + node->count;
    for (const Position *child = node->children; child < end; child++)
        prefetch(table_bucket(&worker->estimates.unproven, child->board));
    for (const Position *child = node->children; child < end; child++) {
        EstimateEntry estimate = estimates_probe(&worker->estimates, child->board);
        if (estimate.selectivity >= node->selectivity && -estimate.upper.discs > node->alpha) {
            worker->nodes++;
            return (ScoredMove){-estimate.upper.discs, child->square};
        }
    }
    return (ScoredMove){NO_SCORE, NO_MOVE};
}

static ScoredMove selective_moves(Worker *worker, const Position *position, int alpha,
                                  int selectivity, EstimateEntry estimate) {
    Node node;
    node_expand(&node, worker->weights, position, alpha, board_empties(position->board));
    node.selectivity = selectivity;
    ScoredMove best = {NO_SCORE, NO_MOVE};
    if (!position->all_node && node.empties > worker->tuning.prune_from)
        best = estimated_transposition_cutoff(worker, &node);
    if (best.score < alpha && estimate.lower.discs > alpha)
        best = search_hash_move(worker, &node, estimate.move, selective_task, best);
    if (best.score > alpha || worker_aborted(worker))
        return best;
    bool all_node = position->all_node || estimate.upper.discs < alpha;
    if (!all_node || node.empties >= worker->tuning.rank_all_from)
        order_children(worker, &node, all_node);
    favour_move(&node, estimate.move, worker->tuning.hash_move_bonus);
    return search_children(worker, &node, all_node, selective_task, best);
}

Estimate selective_search(Worker *worker, const Position *position, int alpha, int selectivity,
                          int *move) {
    Board board = position->board;
    int empties = board_empties(board);
    *move = NO_MOVE;
    if (worker_poll(worker))
        return (Estimate){0};
    if (!position->moves) {
        Position passed = make_position(board_after_pass(board));
        if (!passed.moves)
            return (Estimate){board_final_score(board)};
        worker->nodes++;
        *move = PASS;
        return (Estimate){-selective_score(worker, &passed, -alpha, empties, selectivity).discs};
    }
    Entry proven = table_probe(&worker->table, board);
    *move = proven.move;
    if (proven.lower > alpha || proven.upper < alpha)
        return (Estimate){proven.lower > alpha ? proven.lower : proven.upper};
    EstimateEntry estimate = estimates_probe(&worker->estimates, board);
    *move = estimate.move;
    if (estimate.selectivity >= selectivity &&
        (estimate.lower.discs > alpha || estimate.upper.discs < alpha))
        return estimate.lower.discs > alpha ? estimate.lower : estimate.upper;

    uint64_t nodes_before = worker->nodes;
    ScoredMove best = selective_moves(worker, position, alpha, selectivity, estimate);
    Estimate score = {best.score};
    *move = best.move;
    if (!worker_aborted(worker))
        estimates_store(&worker->estimates, board, score, alpha, best.move, selectivity,
                        worker->nodes - nodes_before);
    return score;
}
