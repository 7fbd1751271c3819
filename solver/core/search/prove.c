/* The exact search of nodes that are large enough to list their moves. */
#include "search/search.h"

#include <assert.h>

#include "search/move_order.h"
#include "search/siblings.h"

static int prove_child(Worker *worker, const Node *node, const Position *child) {
    return -prove(worker, child, -node->alpha, node->empties - 1);
}

static bool prove_task(void *worker, void *node, int index) {
    return search_child(worker, node, index, prove_child);
}

/* Where a position of that size is kept, if it is too small for the shared table. */
ALWAYS_INLINE CacheKey private_key(const Worker *worker, Board board, int empties) {
    bool is_small = empties < worker->tuning.list_from;
    return cache_key(is_small ? &worker->small_cache : &worker->large_cache, board);
}

ALWAYS_INLINE void prefetch_score(const Worker *worker, Board board, int empties) {
    if (empties < worker->tuning.table_from)
        prefetch(private_key(worker, board, empties).line);
    else
        prefetch(table_bucket(&worker->table, board));
}

/* The child's proven score, if that answers its question; or else its alpha. */
ALWAYS_INLINE int known_score(Worker *worker, const Position *child, int alpha, int empties) {
    if (empties < worker->tuning.table_from)
        return cache_probe(private_key(worker, child->board, empties), alpha);
    Entry known = table_probe(&worker->table, child->board);
    return clamp_int(alpha, known.lower, known.upper);
}

/* Takes out the children whose answer is known without a search, and returns the best of them. */
static ScoredMove enhanced_transposition_cutoff(Worker *worker, Node *node) {
    ScoredMove best = {NO_SCORE, NO_MOVE};
    for (int i = node->count - 1; i >= 0 && best.score < node->alpha; i--) {
        Position *child = &node->children[i];
        int score = child->board.own ? -known_score(worker, child, -node->alpha, node->empties - 1)
                                     : MAX_SCORE;
        if (UNLIKELY(score != node->alpha)) {
            worker->nodes++;
            child->score = (int8_t)score;
            best = better_move(best, child);
            *child = node->children[--node->count];
        }
    }
    return best;
}

/* A move that makes enough discs stable, found before the table or the evaluator is paid for. */
static ScoredMove enhanced_stability_cutoff(Worker *worker, const Node *node) {
    for (const Position *child = node->children; child < node->children + node->count; child++) {
        int floor = -stability_bound(worker, child->board, -node->alpha);
        if (UNLIKELY(floor > node->alpha)) {
            worker->nodes++;
            return (ScoredMove){floor, child->square};
        }
    }
    return (ScoredMove){NO_SCORE, NO_MOVE};
}

static ScoredMove prove_moves(Worker *worker, const Position *position, int alpha, int empties,
                              int hash_move) {
    const Tuning *tuning = &worker->tuning;
    bool guided = empties >= tuning->estimates_from;
    if (guided)
        prefetch(table_bucket(&worker->estimates.unproven, position->board));

    /* Step 4. Play every move, order it by the scorer, and try its stable discs. */
    Node node;
    BestTwo best_two = node_expand(&node, worker->weights, position, alpha, empties);
    ScoredMove best = {NO_SCORE, NO_MOVE};
    if (!position->all_node)
        best = enhanced_stability_cutoff(worker, &node);
    if (best.score > alpha)
        return best;
    for (int i = 0; i < node.count; i++)
        prefetch_score(worker, node.children[i].board, empties - 1);

    /* Step 5. Expect a cut node or an all-node, from the parent and the selective passes. */
    EstimateEntry estimate = {.lower = {-MAX_SCORE}, .upper = {MAX_SCORE}, .move = NO_MOVE};
    if (guided)
        estimate = estimates_probe(&worker->estimates, position->board);
    bool all_node = position->all_node || estimate.upper.discs < alpha;
    bool evaluated =
        all_node ? empties >= tuning->rank_all_from : worth_evaluating(tuning, &node, best_two);
    if (!evaluated && !all_node) /* the scorer's choice nearly always cuts */
        node.children[key_index(best_two.first)].all_node = true;

    /* Step 6. Enhanced transposition cutoff (ETC). */
    if (evaluated || !all_node)
        best = enhanced_transposition_cutoff(worker, &node);

    /* Step 7. The hash move of the selective passes, before any costly ordering. */
    if (best.score < alpha && estimate.lower.discs > alpha)
        best = search_hash_move(worker, &node, estimate.move, prove_task, best);
    if (best.score > alpha || worker_aborted(worker))
        return best;

    /* Step 8. Order the rest by the evaluator: the cheapest likely refutation first. */
    if (evaluated)
        order_children(worker, &node, all_node);
    favour_move(&node, hash_move, tuning->hash_move_bonus);

    /* Step 9. Search them until one cuts, with other threads by Young Brothers Wait. */
    return search_children(worker, &node, all_node, prove_task, best);
}

/* The central node. Its steps 4 to 9 are in prove_moves. */
ScoredMove prove_with_move(Worker *worker, const Position *position, int alpha, int empties) {
    Board board = position->board;
    assert(alpha % 2 != 0 && !(board.own & board.other) && empties == board_empties(board));

    /* Step 1. An abort, a pass or the end of the game. */
    if (worker_poll(worker))
        return (ScoredMove){0, NO_MOVE};
    if (!position->moves) {
        Position passed = make_position(board_after_pass(board));
        if (!passed.moves)
            return (ScoredMove){board_final_score(board), NO_MOVE};
        worker->nodes++;
        return (ScoredMove){-prove(worker, &passed, -alpha, empties), PASS};
    }
    tally(worker, empties, COUNT_VISITS, 1);

    /* Step 2. Stability cutoff. */
    int ceiling = stability_bound(worker, board, alpha);
    if (ceiling < alpha) {
        tally(worker, empties, COUNT_STABILITY_CUTS, 1);
        return (ScoredMove){ceiling, NO_MOVE};
    }

    /* Step 3. Transposition table cutoff. */
    Entry known = table_probe(&worker->table, board);
    if (known.lower > alpha || known.upper < alpha) {
        tally(worker, empties, COUNT_TABLE_CUTS, 1);
        return (ScoredMove){known.lower > alpha ? known.lower : known.upper, known.move};
    }
    uint64_t nodes_before = worker->nodes;
    ScoredMove best = prove_moves(worker, position, alpha, empties, known.move);

    /* Step 10. Store the bound, unless the search was cut short. */
    if (worker_aborted(worker))
        return best;
    assert(best.score % 2 == 0 && best.score >= -MAX_SCORE && best.score <= MAX_SCORE);
    Entry proven = entry_from_search(best.score, alpha, best.move, worker->nodes - nodes_before);
    if (UNLIKELY(!entries_agree(known, proven) || !table_store(&worker->table, board, proven)))
        worker_report_contradiction(worker);
    return best;
}

/* Most listed nodes are too cheap to be worth a trip to memory, and would crowd the table. */
static int prove_with_cache(Worker *worker, const Position *position, int alpha, int empties) {
    if (!position->moves)
        return prove_with_move(worker, position, alpha, empties).score;
    CacheKey key = cache_key(&worker->large_cache, position->board);
    int score = cut_without_search(worker, position->board, key, alpha, empties, true);
    if (score != alpha)
        return score;
    score = prove_moves(worker, position, alpha, empties, NO_MOVE).score;
    if (!worker_aborted(worker))
        cache_store(key, score, alpha);
    return score;
}

int prove(Worker *worker, const Position *position, int alpha, int empties) {
    const Tuning *tuning = &worker->tuning;
    Mark start = mark_now(worker);
    int score;
    if (empties >= tuning->table_from)
        score = prove_with_move(worker, position, alpha, empties).score;
    else if (empties >= tuning->list_from)
        score = prove_with_cache(worker, position, alpha, empties);
    else
        score = prove_shallow(worker, position, alpha, empties);
    if (position->moves) /* or the pass would be counted twice */
        tally_subtree(worker, empties, start);
    return score;
}
