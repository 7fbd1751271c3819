#include "search/move_order.h"

#include "order/evaluate.h"

enum { DEEPEST_ORDERING = 3, HOPELESS_DISCS = 12, HOPELESS_RISK = 8 * NAT, UNEVALUATED = 1 << 20 };

Evaluation evaluate_position(Worker *worker, const Position *position, int alpha) {
    int empties = board_empties(position->board);
    worker->evaluations++;
    tally(worker, empties, COUNT_EVALUATIONS, 1);
    return evaluate(worker->weights, empties >= worker->tuning.large_from ? LARGE : SMALL,
                    position->board, position->moves, find_moves(board_after_pass(position->board)),
                    alpha);
}

Evaluation evaluate_closely(Worker *worker, const Position *position) {
    worker->evaluations++;
    return evaluate(worker->weights, LARGE, position->board, position->moves,
                    find_moves(board_after_pass(position->board)), NO_ALPHA);
}

ProofEstimate static_proof_estimate(Worker *worker, const Position *position, int alpha) {
    return proof_estimate_of(&worker->tuning, evaluate_position(worker, position, alpha), alpha);
}

/* A proof that is in the table costs nothing, which steers the search towards transpositions. */
static ProofEstimate informed_proof_estimate(Worker *worker, const Position *position, int alpha) {
    prefetch(table_bucket(&worker->table, position->board)); /* the evaluator hides the wait */
    ProofEstimate proof = static_proof_estimate(worker, position, alpha);
    Entry known = table_probe(&worker->table, position->board);
    if (known.upper < alpha) {
        proof.value = min_int(proof.value, known.upper * DISC);
        proof.cost = proof.risk = 0;
        proof.settled = true;
    } else if (known.lower > alpha) {
        proof.value = max_int(proof.value, known.lower * DISC);
        proof.risk = HOPELESS_RISK;
        proof.settled = true;
    }
    return proof;
}

static void key_by_proof(const Tuning *tuning, Position *child, const ProofEstimate *proof) {
    child->all_node = proof->risk < tuning->all_node_risk;
    child->likely_cut = proof->risk < tuning->likely_cut_risk;
    child->sort_key = proof_sort_key(tuning, proof, child->moves);
}

/* Runs the evaluator on the children in the scorer's order, until the scorer puts the rest too far
 * behind. That comes sooner at a small node, or once a move promises a cheap or nearly sure cutoff.
 * Returns how many it evaluated. */
static int evaluate_contenders(Worker *worker, Node *node, ProofEstimate *proofs) {
    const Tuning *tuning = &worker->tuning;
    int least_reach = pick_next_move(node, 0)->sort_key + tuning->scorer_gap;
    int reach;
    int size = node->empties;
    int least_risk = 64 * NAT;
    int count = 0;
    do {
        Position *child = &node->children[count];
        ProofEstimate *proof = &proofs[count];
        *proof = node->empties >= tuning->recall_from
                     ? informed_proof_estimate(worker, child, -node->alpha)
                     : static_proof_estimate(worker, child, -node->alpha);
        key_by_proof(tuning, child, proof);
        least_risk = min_int(least_risk, proof->risk);
        size =
            min_int(size, size_for_cost(tuning, proof->cost + proof->risk) + tuning->order_slack);
        reach = least_reach + tuning->scorer_gap_growth * max_int(size - 10, 0) +
                tuning->scorer_gap_risk * least_risk;
    } while (++count < node->count && pick_next_move(node, count)->sort_key < reach);
    for (int i = count; i < node->count; i++)
        node->children[i].sort_key += UNEVALUATED;
    return count;
}

static int order_to_depth(Worker *worker, Node *node, ProofEstimate *proofs, int depth);

/* The likely cutoff in a proof that the score is above alpha. Close calls between moves get a
 * look-ahead of `depth` rounds. A round is two plies: every move, each met by one reply. */
static Refutation cheapest_refutation(Worker *worker, const Position *position, int alpha,
                                      int depth) {
    ProofEstimate proofs[MAX_MOVES];
    Node node;
    int count = 1;
    int cheapest = 0;
    if (position->moves) {
        node_expand(&node, worker->weights, position, alpha, board_empties(position->board));
        count = order_to_depth(worker, &node, proofs, depth);
        cheapest = key_index(node_best_two(&node, 0).first);
    } else {
        node.children[0] = make_position(board_after_pass(position->board));
        proofs[0] = static_proof_estimate(worker, &node.children[0], -alpha);
    }
    worker->nodes += count;
    Refutation refutation = {proofs[0].value,
                             proofs[cheapest].cost + min_int(proofs[cheapest].risk, NAT)};
    for (int i = 1; i < count; i++)
        refutation.value = min_int(refutation.value, proofs[i].value);
    return refutation;
}

/* Predicts a proof that the score is below alpha, by playing out its first `depth` rounds. The
 * position has a move. */
static ProofEstimate proof_look_ahead(Worker *worker, const Position *position, int alpha,
                                      int depth) {
    Node node;
    node_expand(&node, worker->weights, position, alpha, board_empties(position->board));
    ProofEstimate deeper = {.value = -BEYOND_ANY_VALUE};
    for (int i = 0; i < node.count && deeper.value < (alpha + HOPELESS_DISCS) * DISC; i++) {
        worker->nodes++;
        Refutation refutation =
            cheapest_refutation(worker, pick_next_move(&node, i), -alpha, depth - 1);
        deeper.value = max_int(deeper.value, refutation.value);
        deeper.cost = add_logs(deeper.cost, refutation.cost);
    }
    return deeper;
}

static int blend(int shallow, int deep, int trust) {
    return shallow + (deep - shallow) * trust / 16;
}

/* Looks deeper at the moves that have a chance of coming first, but only at a few: near a
 * wipe-out all moves look alike, and any of them will do. */
static void refine_contenders(Worker *worker, Node *node, ProofEstimate *proofs, int count,
                              int depth) {
    const Tuning *tuning = &worker->tuning;
    int reach = INT32_MAX;
    Bits waiting = bit(count) - 1;
    for (int turns = tuning->contenders; waiting && turns > 0; turns--) {
        BestTwo best_two = NO_BEST_TWO;
        for (Bits rest = waiting; rest;) {
            int i = take_bit(&rest);
            best_two = best_two_with(best_two, node->children[i].sort_key, i);
        }
        Position *child = &node->children[key_index(best_two.first)];
        ProofEstimate *proof = &proofs[key_index(best_two.first)];
        if (child->sort_key > reach || (depth > 1 && worker_poll(worker)))
            break;
        waiting ^= bit(key_index(best_two.first));
        if (child->moves && !proof->settled) {
            ProofEstimate deeper = proof_look_ahead(worker, child, -node->alpha, depth);
            proof->value = blend(proof->value, deeper.value, tuning->value_trust);
            proof->cost = blend(proof->cost, deeper.cost, tuning->cost_trust);
            proof->risk = risk_at(proof, -node->alpha);
            key_by_proof(tuning, child, proof);
        }
        reach = min_int(reach, child->sort_key + tuning->contender_gap);
    }
}

static bool first_place_is_contested(const Tuning *tuning, const Node *node) {
    BestTwo best_two = node_best_two(node, 0);
    return best_two.second <= best_two.first + indexed_key(tuning->contender_gap, 0);
}

static int depth_for_size(const Tuning *tuning, int empties) {
    int beyond = empties - tuning->look_ahead_from;
    return beyond < 0 ? 0 : min_int(1 + beyond / tuning->look_ahead_pace, DEEPEST_ORDERING);
}

static int order_to_depth(Worker *worker, Node *node, ProofEstimate *proofs, int depth) {
    int count = evaluate_contenders(worker, node, proofs);
    if (depth > 0) {
        int cost = proofs[key_index(node_best_two(node, 0).first)].cost;
        int size = size_for_cost(&worker->tuning, cost) + worker->tuning.order_slack;
        depth = min_int(depth, depth_for_size(&worker->tuning, size));
    }
    if (depth > 0 && first_place_is_contested(&worker->tuning, node))
        refine_contenders(worker, node, proofs, count, depth);
    return count;
}

void order_children(Worker *worker, Node *node, bool all_node) {
    if (node->count == 0)
        return;
    int depth = all_node ? 0 : depth_for_size(&worker->tuning, node->empties);
    for (int i = 0; depth > 0 && i < node->count; i++)
        if (!node->children[i].board.own)
            depth = 0; /* a wipe-out needs no look-ahead */
    ProofEstimate proofs[MAX_MOVES];
    order_to_depth(worker, node, proofs, depth);
}
