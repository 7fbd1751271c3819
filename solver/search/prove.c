#include "search/prove.h"

#include "search/rank.h"
#include "search/shallow.h"
#include "search/siblings.h"

static int prove_child(Worker *worker, const Node *node, const Child *child) {
    return -prove(worker, child, -node->alpha, node->empties - 1);
}

static bool prove_task(void *worker, void *node, int index) {
    return search_child(worker, node, index, prove_child);
}

/* The child's proven score, if that answers its question; or else its alpha. */
ALWAYS_INLINE int known_score(Worker *worker, const Child *child, int alpha, int empties) {
    if (empties < worker->tuning.table_from)
        return cache_probe(cache_key(&worker->cache, child->board), alpha);
    Entry known = table_probe(&worker->table, child->board);
    return clamp_int(alpha, known.lower, known.upper);
}

/* Takes out the children whose answer is known without a search, and returns the best of them. */
static Choice settle_children(Worker *worker, Node *node) {
    Choice best = {NO_SCORE, NO_MOVE};
    for (int i = node->count - 1; i >= 0 && best.score < node->alpha; i--) {
        Child *child = &node->children[i];
        int score = child->board.own ? -known_score(worker, child, -node->alpha, node->empties - 1)
                                     : MAX_SCORE;
        if (UNLIKELY(score != node->alpha)) {
            worker->nodes++;
            child->score = (int8_t)score;
            best = better_choice(best, child);
            *child = node->children[--node->count];
        }
    }
    return best;
}

static Choice prove_moves(Worker *worker, const Child *position, int alpha, int empties,
                          int table_move) {
    const Tuning *tuning = &worker->tuning;
    bool guided = empties >= tuning->guesses_from;
    if (guided)
        prefetch(table_bucket(&worker->guesses.unproven, position->board));
    Node node;
    Front front = node_expand(&node, worker->weights, position, alpha, empties);
    for (int i = 0; empties > tuning->table_from && i < node.count; i++)
        prefetch(table_bucket(&worker->table, node.children[i].board));
    Guess guess = {.lower = {-MAX_SCORE}, .upper = {MAX_SCORE}, .move = NO_MOVE};
    if (guided)
        guess = guesses_probe(&worker->guesses, position->board);

    bool likely_to_fail_low = position->safe || guess.upper.discs < alpha;
    bool ranked = likely_to_fail_low ? empties >= tuning->rank_all_from
                                     : worth_evaluating(tuning, &node, front);
    if (!ranked && !likely_to_fail_low) /* the scorer's choice nearly always cuts */
        node.children[key_index(front.first)].safe = true;
    Choice best = {NO_SCORE, NO_MOVE};
    if (ranked || !likely_to_fail_low)
        best = settle_children(worker, &node);
    if (best.score < alpha && guess.lower.discs > alpha)
        best = search_guessed_move(worker, &node, guess.move, prove_task, best);
    if (best.score > alpha || worker_aborted(worker))
        return best;
    if (ranked)
        rank_children(worker, &node);
    favour_move(&node, table_move, tuning->old_move_bonus);
    return search_children(worker, &node, likely_to_fail_low, prove_task, best);
}

Choice prove_with_move(Worker *worker, const Child *position, int alpha, int empties) {
    Board board = position->board;
    if (worker_poll(worker))
        return (Choice){0, NO_MOVE};
    if (!position->moves) {
        Child passed = child_of(board_after_pass(board));
        if (!passed.moves)
            return (Choice){board_final_score(board), NO_MOVE};
        worker->nodes++;
        return (Choice){-prove(worker, &passed, -alpha, empties), PASS};
    }
    tally(worker, empties, COUNT_VISITS, 1);
    int ceiling = stability_bound(worker, board, alpha);
    if (ceiling < alpha) {
        tally(worker, empties, COUNT_STABILITY_CUTS, 1);
        return (Choice){ceiling, NO_MOVE};
    }
    Entry known = table_probe(&worker->table, board);
    if (known.lower > alpha || known.upper < alpha) {
        tally(worker, empties, COUNT_TABLE_CUTS, 1);
        return (Choice){known.lower > alpha ? known.lower : known.upper, known.move};
    }
    uint64_t nodes_before = worker->nodes;
    Choice best = prove_moves(worker, position, alpha, empties, known.move);
    if (!worker_aborted(worker))
        table_store(&worker->table, board,
                    entry_from_search(best.score, alpha, best.move, worker->nodes - nodes_before));
    return best;
}

int prove(Worker *worker, const Child *position, int alpha, int empties) {
    Mark start = mark_now(worker);
    int score = empties < worker->tuning.table_from
                    ? prove_shallow(worker, position, alpha, empties)
                    : prove_with_move(worker, position, alpha, empties).score;
    if (position->moves) /* or the pass would be counted twice */
        tally_subtree(worker, empties, start);
    return score;
}
