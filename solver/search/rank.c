#include "search/rank.h"

#include "order/evaluate.h"

enum { DEEPEST_RANKING = 3, HOPELESS_DISCS = 12, HOPELESS_RISK = 8 * NAT, UNEVALUATED = 1 << 20 };

Outlook assess(Worker *worker, const Child *position) {
    tally(worker, board_empties(position->board), COUNT_EVALUATIONS, 1);
    return evaluate(worker->weights, position->board, position->moves,
                    find_moves(board_after_pass(position->board)));
}

Prospect static_prospect(Worker *worker, const Child *position, int alpha) {
    return prospect_of(&worker->tuning, assess(worker, position), board_empties(position->board),
                       alpha);
}

/* A proof that is in the table costs nothing, which steers plans towards transpositions. */
static Prospect informed_prospect(Worker *worker, const Child *position, int alpha) {
    prefetch(table_bucket(&worker->table, position->board)); /* the evaluator hides the wait */
    Prospect prospect = static_prospect(worker, position, alpha);
    Entry known = table_probe(&worker->table, position->board);
    if (known.upper < alpha) {
        prospect.value = min_int(prospect.value, known.upper * DISC);
        prospect.cost = prospect.risk = 0;
        prospect.settled = true;
    } else if (known.lower > alpha) {
        prospect.value = max_int(prospect.value, known.lower * DISC);
        prospect.risk = HOPELESS_RISK;
        prospect.settled = true;
    }
    return prospect;
}

static void rank_by_prospect(const Tuning *tuning, Child *child, const Prospect *prospect) {
    child->safe = prospect->risk < tuning->safe_risk;
    child->hopeful = prospect->risk < tuning->hopeful_risk;
    child->rank = prospect_rank(tuning, prospect, child->moves);
}

/* Evaluates in the scorer's order, and stops where the scorer rules out the rest: sooner at a
 * small node, and sooner once a move is nearly sure to cut. Returns how many it evaluated. */
static int evaluate_contenders(Worker *worker, Node *node, Prospect *prospects) {
    const Tuning *tuning = &worker->tuning;
    int reach = node_select(node, 0)->rank + tuning->scorer_gap +
                tuning->scorer_gap_growth * (node->empties - 10);
    int least_risk = 64 * NAT;
    int count = 0;
    do {
        Child *child = &node->children[count];
        prospects[count] = node->empties >= tuning->recall_from
                               ? informed_prospect(worker, child, -node->alpha)
                               : static_prospect(worker, child, -node->alpha);
        rank_by_prospect(tuning, child, &prospects[count]);
        least_risk = min_int(least_risk, prospects[count].risk);
    } while (++count < node->count &&
             node_select(node, count)->rank < reach + least_risk * tuning->scorer_gap_risk);
    for (int i = count; i < node->count; i++)
        node->children[i].rank += UNEVALUATED;
    return count;
}

static int rank_to_depth(Worker *worker, Node *node, Prospect *prospects, int depth);

Answer cheapest_answer(Worker *worker, const Child *position, int alpha, int depth) {
    Prospect prospects[MAX_MOVES];
    Node node;
    int count = 1;
    int cheapest = 0;
    if (position->moves) {
        node_expand(&node, worker->weights, position, alpha, board_empties(position->board));
        count = rank_to_depth(worker, &node, prospects, depth);
        cheapest = key_index(node_front(&node, 0).first);
    } else {
        node.children[0] = child_of(board_after_pass(position->board));
        prospects[0] = static_prospect(worker, &node.children[0], -alpha);
    }
    worker->nodes += count;
    Answer answer = {node.children[cheapest].board, prospects[0].value,
                     prospects[cheapest].cost + min_int(prospects[cheapest].risk, NAT)};
    for (int i = 1; i < count; i++)
        answer.value = min_int(answer.value, prospects[i].value);
    return answer;
}

Prospect planned_prospect(Worker *worker, const Child *position, int alpha, int depth) {
    Node node;
    node_expand(&node, worker->weights, position, alpha, board_empties(position->board));
    Prospect plan = {.value = -BEYOND_ANY_VALUE};
    for (int i = 0; i < node.count && plan.value < (alpha + HOPELESS_DISCS) * DISC; i++) {
        worker->nodes++;
        Answer answer = cheapest_answer(worker, node_select(&node, i), -alpha, depth - 1);
        plan.value = max_int(plan.value, answer.value);
        plan.cost = add_logs(plan.cost, answer.cost);
    }
    return plan;
}

static int blend(int shallow, int deep, int trust) {
    return shallow + (deep - shallow) * trust / 16;
}

/* Looks deeper at the moves that have a chance of coming first. */
static void refine_contenders(Worker *worker, Node *node, Prospect *prospects, int count,
                              int depth) {
    const Tuning *tuning = &worker->tuning;
    int reach = INT32_MAX;
    for (Bits waiting = bit(count) - 1; waiting;) {
        Front front = EMPTY_FRONT;
        for (Bits rest = waiting; rest;) {
            int i = take_bit(&rest);
            front = front_with(front, node->children[i].rank, i);
        }
        Child *child = &node->children[key_index(front.first)];
        Prospect *prospect = &prospects[key_index(front.first)];
        if (child->rank > reach || (depth > 1 && worker_poll(worker)))
            break;
        waiting ^= bit(key_index(front.first));
        if (child->moves && !prospect->settled) {
            Prospect plan = planned_prospect(worker, child, -node->alpha, depth);
            prospect->value = blend(prospect->value, plan.value, tuning->value_trust);
            prospect->cost = blend(prospect->cost, plan.cost, tuning->cost_trust);
            prospect->risk = risk_at(prospect, -node->alpha);
            rank_by_prospect(tuning, child, prospect);
        }
        reach = min_int(reach, child->rank + tuning->contender_gap);
    }
}

static bool first_place_is_contested(const Tuning *tuning, const Node *node) {
    Front front = node_front(node, 0);
    return front.second <= front.first + rank_key(tuning->contender_gap, 0);
}

static int rank_to_depth(Worker *worker, Node *node, Prospect *prospects, int depth) {
    int count = evaluate_contenders(worker, node, prospects);
    if (depth > 0 && first_place_is_contested(&worker->tuning, node))
        refine_contenders(worker, node, prospects, count, depth);
    return count;
}

void rank_children(Worker *worker, Node *node) {
    if (node->count == 0)
        return;
    const Tuning *tuning = &worker->tuning;
    int beyond = node->empties - tuning->look_ahead_from;
    int depth = beyond < 0 ? 0 : 1 + beyond / tuning->look_ahead_pace;
    for (int i = 0; depth > 0 && i < node->count; i++)
        if (!node->children[i].board.own)
            depth = 0; /* a wipe-out needs no planning */
    Prospect prospects[MAX_MOVES];
    rank_to_depth(worker, node, prospects, min_int(depth, DEEPEST_RANKING));
}
