/* Principal variation search, with a table, ProbCut and Young Brothers Wait. It is compiled once
 * for each instruction set. */
#include "tasks/estimate/midgame.h"

#include "board/symmetry.h"
#include "search/move_order.h"
#include "search/search.h"
#include "tasks/estimate/midgame_table.h"

/* ProbCut's margins, in sixteenths of the error that the evaluator predicts. */
enum {
    ERROR_FLOOR = 16, /* in 1/DISC, added to that error */
    STATIC_MARGIN = 24,
    STATIC_MARGIN_PER_PLY = 8,
    PROBE_MARGIN = 28
};

enum { REPLY_WEIGHT = 8 }; /* in 1/DISC: few replies make for a small subtree */

/* In plies left. */
enum { EVALUATOR_ORDERS_FROM = 2, PROBCUT_FROM = 4, SPLIT_FROM = 6 };

enum { UNSEARCHED = INT16_MIN, FRONT_KEY = -(1 << 20) };

/* What is known of a child, for the mover at its parent. */
typedef struct Scout {
    Evaluation evaluation; /* the child's own, if the node is `evaluated` */
    int16_t value;         /* of a null-window search, or UNSEARCHED */
    bool failed_high;
} Scout;

typedef struct MidgameNode {
    Node node; /* its alpha rises as moves are searched */
    Midgame *midgame;
    int depth;
    bool evaluated;
    Scout scouts[MAX_MOVES]; /* by square */
} MidgameNode;

static ScoredMove search(Worker *worker, Midgame *midgame, const Position *position,
                         const Evaluation *known, int depth, int alpha, int beta);

/* The evaluator is not quite symmetric, but equal positions must get equal values. */
static Evaluation evaluate_canonical(Worker *worker, const Position *position) {
    int symmetry = canonical_symmetry(position->board);
    Position turned = {.board = board_symmetry(position->board, symmetry),
                       .moves = bits_symmetry(position->moves, symmetry)};
    return evaluate_closely(worker, &turned);
}

/* With a few empties left the evaluator is untrained, and an exact score takes about as long. */
static ScoredMove solve_last_empties(Worker *worker, const Position *position, int empties) {
    ScoredMove best = {-MAX_SCORE, first_bit(position->moves)};
    for (int upper = MAX_SCORE, alpha = 1; best.score < upper;) {
        ScoredMove found = prove_with_move(worker, position, alpha, empties);
        if (found.score > alpha)
            best = found;
        else
            upper = found.score;
        alpha = found.score + (found.score > alpha ? 1 : -1);
    }
    return (ScoredMove){best.score * DISC, best.move};
}

/* ProbCut: +1 if the value is well above the null window at alpha, -1 if well below, and 0 if that
 * is unsure. The margins follow the error that the evaluator predicts for this very position. */
static int probcut(Worker *worker, Midgame *midgame, const Position *position,
                   Evaluation evaluation, int depth, int alpha) {
    int error = evaluation.spread + ERROR_FLOOR;
    int lead = evaluation.value - alpha;
    int side = lead > 0 ? 1 : -1;
    if (side * lead > error * (STATIC_MARGIN + STATIC_MARGIN_PER_PLY * depth) / 16)
        return side;
    int margin = error * PROBE_MARGIN / 16;
    int bound = alpha + side * margin;
    if (depth < PROBCUT_FROM || bound >= MAX_SCORE * DISC || bound < -MAX_SCORE * DISC)
        return 0;
    int shallow = depth / 4 * 2 - depth % 2;
    int value = search(worker, midgame, position, &evaluation, shallow, bound, bound + 1).score;
    return (value > bound) == (side > 0) ? side : 0;
}

static int search_child(Worker *worker, const MidgameNode *parent, const Position *child,
                        int beta) {
    worker->nodes += !parent->evaluated;
    const Evaluation *known = parent->evaluated ? &parent->scouts[child->square].evaluation : NULL;
    return -search(worker, parent->midgame, child, known, parent->depth - 1, -beta,
                   -parent->node.alpha)
                .score;
}

static bool scout_task(void *worker, void *context, int index) {
    MidgameNode *parent = context;
    const Position *child = &parent->node.children[index];
    int value = search_child(worker, parent, child, parent->node.alpha + 1);
    if (worker_aborted(worker))
        return false;
    Scout *scout = &parent->scouts[child->square];
    scout->value = (int16_t)value;
    scout->failed_high = value > parent->node.alpha;
    return scout->failed_high;
}

/* Offers the children from `first` on to the other threads, until one fails high. Those that were
 * finished are then sorted first. */
static void share_scouts(Worker *worker, MidgameNode *parent, int first) {
    Node *node = &parent->node;
    for (int i = first; i < node->count; i++)
        pick_next_move(node, i);
    int priority = min_int(parent->depth, MAX_PRIORITY);
    split_run(&worker->thread, (SplitWork){scout_task, parent, first, node->count, priority, 0});
    for (Position *child = node->children + first; child < node->children + node->count; child++)
        if (parent->scouts[child->square].value != UNSEARCHED)
            child->sort_key = FRONT_KEY;
}

/* Picks the child for that place and gives its value. All but the first are tried with a null
 * window, and searched again only if they fail high. */
static int search_next(Worker *worker, MidgameNode *parent, int index, int beta) {
    Node *node = &parent->node;
    const Position *child = pick_next_move(node, index);
    if (index == 0 || parent->depth == 1)
        return search_child(worker, parent, child, beta);
    if (parent->scouts[child->square].value == UNSEARCHED) {
        if (worker->thread.scheduler->size > 1 && parent->depth >= SPLIT_FROM)
            share_scouts(worker, parent, index);
        else
            scout_task(worker, parent, index);
        child = pick_next_move(node, index);
    }
    Scout scout = parent->scouts[child->square];
    if (scout.failed_high && scout.value < beta && !worker_aborted(worker))
        return search_child(worker, parent, child, beta);
    return scout.value;
}

static void order_by_evaluator(Worker *worker, MidgameNode *parent, int first) {
    Node *node = &parent->node;
    worker->nodes += node->count - first;
    for (Position *child = node->children + first; child < node->children + node->count; child++) {
        Evaluation evaluation = evaluate_canonical(worker, child);
        parent->scouts[child->square].evaluation = evaluation;
        child->sort_key = evaluation.value + REPLY_WEIGHT * count_bits(child->moves);
    }
    parent->evaluated = true;
}

static ScoredMove search_moves(Worker *worker, Midgame *midgame, const Position *position,
                               int hash_move, int depth, int alpha, int beta) {
    MidgameNode parent;
    Node *node = &parent.node;
    node_expand(node, worker->weights, position, alpha, board_empties(position->board));
    parent.midgame = midgame;
    parent.depth = depth;
    parent.evaluated = false;
    for (int i = 0; i < node->count; i++) {
        Scout *scout = &parent.scouts[node->children[i].square];
        scout->value = UNSEARCHED;
        scout->failed_high = false;
    }
    _Atomic uint8_t *killer = &midgame->killers[node->empties];
    favour_move(node, atomic_load_explicit(killer, memory_order_relaxed), -FRONT_KEY / 2);
    favour_move(node, hash_move, -FRONT_KEY);

    /* The hash move usually cuts, and then the others need no ordering. */
    int ordered_from = hash_move != NO_MOVE;
    ScoredMove best = {-BEYOND_ANY_MIDGAME_VALUE, NO_MOVE};
    for (int i = 0; i < node->count && best.score < beta; i++) {
        if (i == ordered_from && depth >= EVALUATOR_ORDERS_FROM)
            order_by_evaluator(worker, &parent, i);
        int value = search_next(worker, &parent, i, beta);
        if (worker_aborted(worker))
            break;
        if (value > best.score)
            best = (ScoredMove){value, node->children[i].square};
        node->alpha = max_int(node->alpha, value);
    }
    if (best.score >= beta && depth == 1)
        atomic_store_explicit(killer, (uint8_t)best.move, memory_order_relaxed);
    return best;
}

/* `known` is the position's evaluation, or null. */
static ScoredMove search(Worker *worker, Midgame *midgame, const Position *position,
                         const Evaluation *known, int depth, int alpha, int beta) {
    /* 1. Passes and leaves. */
    Board board = position->board;
    if (!position->moves) {
        Position passed = make_position(board_after_pass(board));
        if (!passed.moves)
            return (ScoredMove){board_final_score(board) * DISC, NO_MOVE};
        worker->nodes++;
        int value = -search(worker, midgame, &passed, NULL, depth, -beta, -alpha).score;
        bool sound = depth == 0 || !worker_aborted(worker);
        return (ScoredMove){sound ? value : -BEYOND_ANY_MIDGAME_VALUE, PASS};
    }
    int empties = board_empties(board);
    if (empties < FIRST_HEAD) {
        ScoredMove solved = solve_last_empties(worker, position, empties);
        if (depth > 0 || !worker_aborted(worker))
            return solved;
    }
    if (depth == 0)
        return (ScoredMove){known ? known->value : evaluate_canonical(worker, position).value,
                            NO_MOVE};
    if (worker_poll(worker))
        return (ScoredMove){-BEYOND_ANY_MIDGAME_VALUE, NO_MOVE};

    /* 2. Off the principal variation, the table or ProbCut may settle it. */
    MidgameEntry entry = midgame_probe(worker, midgame->prunes, board);
    bool null_window = beta == alpha + 1;
    if (null_window && entry.depth >= depth && (entry.lower >= beta || entry.upper <= alpha))
        return (ScoredMove){entry.lower >= beta ? entry.lower : entry.upper, entry.move};
    if (null_window && midgame->prunes && alpha >= -MAX_SCORE * DISC && beta <= MAX_SCORE * DISC) {
        Evaluation evaluation = known ? *known : evaluate_canonical(worker, position);
        int side = probcut(worker, midgame, position, evaluation, depth, alpha);
        if (side != 0)
            return (ScoredMove){side > 0 ? beta : alpha, NO_MOVE};
    }

    /* 3. The moves. */
    ScoredMove best = search_moves(worker, midgame, position, entry.move, depth, alpha, beta);
    if (!worker_aborted(worker) && depth >= entry.depth)
        midgame_store(worker, midgame->prunes, board, best, depth, alpha, beta);
    return best;
}

MidgameSearch ISA_NAME(midgame_search);

ScoredMove ISA_NAME(midgame_search)(Worker *worker, Midgame *midgame, Board board, int depth,
                                    int alpha, int beta) {
    Position position = make_position(board);
    ScoredMove best = search(worker, midgame, &position, NULL, depth, alpha, beta);
    if (depth == 0 && best.move == NO_MOVE && position.moves) {
        Node node;
        BestTwo best_two = node_expand(&node, worker->weights, &position, 0, board_empties(board));
        best.move = node.children[key_index(best_two.first)].square;
    }
    return best;
}
