#include "search/search.h"

#include "search/move_order.h"

ScoredMove look_ahead(Worker *worker, const Position *position, int depth, int alpha, int beta) {
    if (depth == 0)
        return (ScoredMove){evaluate_position(worker, position, NO_ALPHA).value, NO_MOVE};
    if (!position->moves) {
        Position passed = make_position(board_after_pass(position->board));
        if (!passed.moves)
            return (ScoredMove){board_final_score(position->board) * DISC, NO_MOVE};
        worker->nodes++;
        return (ScoredMove){-look_ahead(worker, &passed, depth, -beta, -alpha).score, PASS};
    }
    Node node;
    node_expand(&node, worker->weights, position, alpha, board_empties(position->board));
    if (depth > 2) { /* nearer the leaves, the scorer's order is good enough */
        worker->nodes += node.count;
        for (Position *child = node.children; child < node.children + node.count; child++)
            child->sort_key = evaluate_position(worker, child, NO_ALPHA).value +
                              DISC / 2 * count_bits(child->moves);
    }
    ScoredMove best = {-BEYOND_ANY_VALUE, NO_MOVE};
    for (int i = 0; i < node.count && best.score < beta; i++) {
        const Position *child = pick_next_move(&node, i);
        worker->nodes += depth <= 2;
        int score = -look_ahead(worker, child, depth - 1, -beta, -max_int(alpha, best.score)).score;
        if (score > best.score)
            best = (ScoredMove){score, child->square};
        if (depth > 3 && worker_poll(worker))
            break;
    }
    return best;
}
