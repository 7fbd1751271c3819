/* Proofs flow into this file, and nothing flows back but moves: it stores to the guesses alone. */
#include "search/select.h"

#include "search/look_ahead.h"
#include "search/prove.h"
#include "search/rank.h"
#include "search/siblings.h"

/* ProbCut: +1 if a short search is well above alpha, -1 if well below, and 0 if it is unsure.
 * The margin follows the error that the evaluator predicts for this very position. */
static int likely_side(Worker *worker, const Child *position, int alpha, int level) {
    const Tuning *tuning = &worker->tuning;
    Prospect prospect = static_prospect(worker, position, alpha);
    int margin = prospect.scale * level / 16;
    int lead = prospect.value - alpha * DISC;
    int side = lead > 0 ? 1 : -1;
    if (side * lead > margin * tuning->static_prune / 16)
        return side;
    if (side * lead < margin / 2)
        return 0;
    int bound = alpha * DISC + side * margin;
    int deeper = look_ahead(worker, position, 2, bound - 1, bound + 1).score;
    return side * (deeper - bound) > 0 ? side : 0;
}

static Estimate select_score(Worker *worker, const Child *position, int alpha, int empties,
                             int level) {
    if (empties < worker->tuning.prune_from)
        return (Estimate){prove(worker, position, alpha, empties)};
    int side = likely_side(worker, position, alpha, level);
    if (side != 0)
        return (Estimate){alpha + side};
    int move;
    return select_move(worker, position, alpha, level, &move);
}

static int select_child(Worker *worker, const Node *node, const Child *child) {
    return -select_score(worker, child, -node->alpha, node->empties - 1, node->level).discs;
}

static bool select_task(void *worker, void *node, int index) {
    return search_child(worker, node, index, select_child);
}

/* A move into a position that this pass has already found to fail low, if there is one. */
static Choice known_cutoff(Worker *worker, const Node *node) {
    const Child *end = node->children + node->count;
    for (const Child *child = node->children; child < end; child++)
        prefetch(table_bucket(&worker->guesses.unproven, child->board));
    for (const Child *child = node->children; child < end; child++) {
        Guess guess = guesses_probe(&worker->guesses, child->board);
        if (guess.level >= node->level && -guess.upper.discs > node->alpha) {
            worker->nodes++;
            return (Choice){-guess.upper.discs, child->square};
        }
    }
    return (Choice){NO_SCORE, NO_MOVE};
}

static Choice select_among_moves(Worker *worker, const Child *position, int alpha, int level,
                                 Guess guess) {
    Node node;
    node_expand(&node, worker->weights, position, alpha, board_empties(position->board));
    node.level = level;
    Choice best = {NO_SCORE, NO_MOVE};
    if (!position->safe && node.empties > worker->tuning.prune_from)
        best = known_cutoff(worker, &node);
    if (best.score < alpha && guess.lower.discs > alpha)
        best = search_guessed_move(worker, &node, guess.move, select_task, best);
    if (best.score > alpha || worker_aborted(worker))
        return best;
    bool likely_to_fail_low = position->safe || guess.upper.discs < alpha;
    if (!likely_to_fail_low || node.empties >= worker->tuning.rank_all_from)
        rank_children(worker, &node);
    favour_move(&node, guess.move, worker->tuning.old_move_bonus);
    return search_children(worker, &node, likely_to_fail_low, select_task, best);
}

Estimate select_move(Worker *worker, const Child *position, int alpha, int level, int *move) {
    Board board = position->board;
    int empties = board_empties(board);
    *move = NO_MOVE;
    if (worker_poll(worker))
        return (Estimate){0};
    if (!position->moves) {
        Child passed = child_of(board_after_pass(board));
        if (!passed.moves)
            return (Estimate){board_final_score(board)};
        worker->nodes++;
        *move = PASS;
        return (Estimate){-select_score(worker, &passed, -alpha, empties, level).discs};
    }
    Entry proven = table_probe(&worker->table, board);
    *move = proven.move;
    if (proven.lower > alpha || proven.upper < alpha)
        return (Estimate){proven.lower > alpha ? proven.lower : proven.upper};
    Guess guess = guesses_probe(&worker->guesses, board);
    *move = guess.move;
    if (guess.level >= level && (guess.lower.discs > alpha || guess.upper.discs < alpha))
        return guess.lower.discs > alpha ? guess.lower : guess.upper;

    uint64_t nodes_before = worker->nodes;
    Choice best = select_among_moves(worker, position, alpha, level, guess);
    Estimate score = {best.score};
    *move = best.move;
    if (!worker_aborted(worker))
        guesses_store(&worker->guesses, board, score, alpha, best.move, level,
                      worker->nodes - nodes_before);
    return score;
}
