/* The search's thresholds and ordering weights. Any values in range give the same scores.
 * `outflank tune` looks for better ones. */
#ifndef OUTFLANK_SEARCH_TUNING_H
#define OUTFLANK_SEARCH_TUNING_H

#include "order/evaluation.h"

/* name, default, lowest, highest, step. A name ending in _from is a number of empties. Weights and
 * trusts are in sixteenths; risks, gaps and bonuses are in 1/NAT. */
/* clang-format off */
#define TUNING_TABLE(X) \
    /* Where each technique starts to pay. */ \
    X(replies_from,          8,     8,    13,   1) \
    X(evaluator_from,       14,     5,    64,   1) /* sooner if the replies are many */ \
    X(large_from,           17,     5,    17,   1) /* the large evaluator */ \
    X(rank_all_from,        18,     5,    64,   2) /* at nodes likely to fail low, too */ \
    X(order_all_from,        9,     6,    13,   1) /* the scorer, at small ones of that kind */ \
    X(list_from,            11,     5,    13,   1) /* every move is played at once */ \
    X(table_from,           13,     5,    16,   1) \
    X(estimates_from,       14,     5,    64,   1) /* in the exact search */ \
    X(recall_from,          15,     5,    65,   1) /* move ordering probes the table */ \
    X(split_from,           13,     5,    64,   1) \
    X(best_split,           21,     5,    64,   1) /* the size that idle threads prefer */ \
    X(look_ahead_from,      17,     9,    64,   1) \
    X(look_ahead_pace,      10,     2,    64,   1) /* empties for each further two plies */ \
    X(stability_surplus,     7,     0,    64,   2) /* discs beyond each 32 that a cutoff needs */ \
    X(stable_search_below, -40,   -64,    64,   6) /* an alpha: see shallow.c */ \
    /* The logistic scale of the evaluator's error: see proof_estimate.h. */ \
    X(risk_floor,            4,     1,   512,  12) \
    X(risk_spread,          11,     0,    64,   4) \
    /* Ordering: see move_order.c. */ \
    X(risk_weight,          22,     0,   256,   6) \
    X(reply_weight,          2,  -128,   128,   6) \
    X(all_node_risk,        20,     0,  4096,  10) /* below this, a child is taken to fail low */ \
    X(likely_cut_risk,     300,     0,  4096,  50) /* below this, it may well do so */ \
    X(replies_gap,          45,     0,  1024,  15) /* in the scorer's units: see shallow.c */ \
    X(scorer_gap,           40,     0, 65536,  50) /* moves this near the best are evaluated, */ \
    X(scorer_gap_growth,    50,     0, 65536,  20) /* with more for each empty square, */ \
    X(scorer_gap_risk,       6,     0,  1024,   3) /* and for the risk that is left */ \
    X(order_slack,           4,   -16,    64,   1) /* empties, added to size_for_cost */ \
    X(contender_gap,       100,     0,  4096,  40) /* moves this near the best get a look-ahead */ \
    X(contenders,            4,     1,    64,   1) /* but no more than these */ \
    X(value_trust,          15,     0,    16,   2) /* in the look-ahead, against the evaluator */ \
    X(cost_trust,           15,     0,    16,   2) \
    X(hash_move_bonus,      200,     0,  4096,  80) /* for a move that cut at a lower alpha */ \
    /* Selective search: see selective.c. Margins are in sixteenths of the error's scale. */ \
    X(prune_from,           12,     5,    64,   1) \
    X(static_prune,         28,     0,  1024,   4) /* of the margin, to prune without looking */ \
    X(first_pass_from,      14,     5,    65,   2) \
    X(second_pass_from,     16,     5,    65,   2) \
    X(third_pass_from,      20,     5,    65,   2) \
    X(first_pass_margin,    14,     1,  1024,   4) \
    X(second_pass_margin,   28,     1,  1024,   4) \
    X(third_pass_margin,    40,     1,  1024,   6) \
    X(margin_growth,         7,     0,    25,   2) /* percent, for each empty square past 20 */ \
    /* Effort by the predicted cost of the proof: see driver/iteration.c. */ \
    X(size_slack,            3,   -16,    64,   1) /* empties: see size_for_cost */ \
    X(pass_ration,          64, -1024,  4096,  64) /* node budgets, as logs of multiples of */ \
    X(proof_ration,        256,     0,  4096,  64) /* that cost: of a level, and of a proof */
/* clang-format on */

#define TUNING_FIELD(name, ...) int name;
#define TUNING_DEFAULT(name, value, ...) .name = (value),

typedef struct Tuning {
    TUNING_TABLE(TUNING_FIELD)
} Tuning;

static inline Tuning default_tuning(void) {
    return (Tuning){TUNING_TABLE(TUNING_DEFAULT)};
}

/* The size, in empties, of an ordinary position whose proof takes that log of nodes. Thresholds are
 * compared with this, so a proof that is cheap for its size is prepared as a smaller one would be.
 */
static inline int size_for_cost(const Tuning *tuning, int cost) {
    enum { COST_AT_20 = 14 * NAT, COST_PER_EMPTY = 88 };
    return (cost - COST_AT_20 + 20 * COST_PER_EMPTY) / COST_PER_EMPTY + tuning->size_slack;
}

/* ProbCut's margin at selective level 0, 1 or 2. A larger tree has more places to go wrong. */
static inline int level_selectivity(const Tuning *tuning, int level, int empties) {
    const int margins[] = {tuning->first_pass_margin, tuning->second_pass_margin,
                           tuning->third_pass_margin};
    return margins[level] * (100 + tuning->margin_growth * clamp_int(empties - 20, 0, 8)) / 100;
}

#endif
