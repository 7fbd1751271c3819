/* The root driver's steps, taken on the graph: MTD(f) pass by pass, and then the principal
 * variation. Only proofs reach a result's bounds, move and line. */
#include <math.h>

#include "board/moves.h"
#include "search/result.h"
#include "solver/survey.h"
#include "tasks/jobs/plan.h"

static void begin_pass(Target *target, int estimate) {
    target->estimate = estimate;
    target->mtdf = mtdf_begin(-MAX_SCORE, MAX_SCORE, estimate);
}

static void add_target(Plan *plan, Vertex *vertex, Window window) {
    Target *target = &plan->targets[plan->target_count++];
    double value = survey_impression(plan->solver, vertex->board, 1).value;
    *target = (Target){.vertex = vertex, .window = window};
    begin_pass(target, clamp_int(2 * (int)lround(value / 2), -MAX_SCORE, MAX_SCORE));
}

bool targets_create(Plan *plan) {
    const Record *record = &plan->record;
    Window window = {record->window_lower, record->window_upper};
    Vertex *root = graph_vertex(&plan->graph, board_of(&record->position), record->position.side);
    if (!root)
        return false;
    plan->root = root;
    if (record->all_moves)
        graph_expand(&plan->graph, root);
    for (int i = 0; i < root->edge_count; i++)
        add_target(plan, root->edges[i].child, window_for_child(window));
    if (plan->target_count == 0)
        add_target(plan, root, window);
    return true;
}

static bool all_reached(const Plan *plan) {
    for (int i = 0; i < plan->target_count; i++)
        if (!target_reached(&plan->targets[i]))
            return false;
    return true;
}

uint64_t targets_aim(const Plan *plan) {
    uint64_t aim = all_reached(plan);
    for (const Target *target = plan->targets; target < plan->targets + plan->target_count;
         target++)
        aim = aim * 1000003 + (uint64_t)(target->mtdf.alpha * LEVELS + target->level);
    return aim;
}

static int target_estimate(const Target *target) {
    Bounds known = target->vertex->known.at[target->level];
    return clamp_int(target->estimate, known.lower, known.upper);
}

/* The result at the last alpha may have come from anywhere: a job, the children or the store. */
static int next_alpha(Target *target) {
    Bounds known = target->vertex->known.at[target->level];
    Mtdf *mtdf = &target->mtdf;
    mtdf->lower = known.lower;
    mtdf->upper = known.upper;
    if (known.lower > mtdf->alpha || known.upper < mtdf->alpha)
        mtdf_step(mtdf, known.lower > mtdf->alpha ? known.lower : known.upper);
    return mtdf_next_alpha(mtdf, target->window);
}

static void schedule_target(Plan *plan, Target *target) {
    for (; target->level < PROOF_LEVEL && target_decided_at(target, target->level); target->level++)
        begin_pass(target, target_estimate(target));
    if (target_reached(target))
        return;
    if (at_frontier(plan, target->vertex)) {
        schedule_window(plan, target->vertex, target->window);
        return;
    }
    Query first = {target->vertex, next_alpha(target), target->level};
    Mtdf expected = target->mtdf;
    mtdf_step(&expected, target_estimate(target));
    schedule(plan, first, 0, false);
    if (window_decided(target->window, expected.lower, expected.upper))
        return;
    /* The step after it, if the estimate holds. A round at a frontier is too slow to wait for. */
    bool at_once =
        overlaps_passes(plan) || (plan->frontier != NO_FRONTIER && target->level == PROOF_LEVEL);
    Query second = {target->vertex, mtdf_next_alpha(&expected, target->window), target->level};
    schedule(plan, second, !at_once, false);
}

/* A walk along the principal variation, as far as the graph knows it. */
typedef struct LineWalk {
    Plan *plan;
    Vertex *vertex;
    int score;
    bool imported;
} LineWalk;

static bool known_best_move(void *context, Board board, int score, int *move) {
    LineWalk *walk = context;
    Graph *graph = &walk->plan->graph;
    graph_expand(graph, walk->vertex);
    Vertex *vertex = graph_vertex(graph, board, !walk->vertex->side);
    if (!vertex)
        return false;
    if (vertex->notes.affinity == NOBODY)
        vertex->notes.affinity = walk->vertex->notes.affinity;
    walk->vertex = vertex;
    walk->score = score;
    if (vertex_proven(vertex).lower != score) /* it may yet follow from the children */
        graph_expand(graph, vertex);
    Bounds proven = vertex_proven(vertex);
    if (proven.lower > score || proven.upper < score) /* the graph names the contradiction */
        graph_learn(graph, vertex, PROOF_LEVEL, bounds_of(score, score, NO_MOVE));
    walk->imported |= proven.lower_imported;
    *move = proven.move;
    return proven.lower == score && (proven.move != NO_MOVE || board_game_over(board));
}

static int likeliest_move(const Plan *plan) {
    const Vertex *root = plan->root;
    if (root->known.at[0].move != NO_MOVE)
        return root->known.at[0].move;
    int best = first_legal_move(root->board);
    double lowest = INFINITY;
    for (Bits moves = board_moves(root->board); moves;) {
        int move = take_bit(&moves);
        double value = survey_impression(plan->solver, board_play(root->board, move), 1).value;
        if (value < lowest) {
            lowest = value;
            best = move;
        }
    }
    return best;
}

static bool lacks_move(const Vertex *vertex) {
    Bounds proven = vertex_proven(vertex);
    return proven.lower > -MAX_SCORE && proven.move == NO_MOVE && !board_game_over(vertex->board);
}

/* If the result is stopped for want of a move, the walk ends where that is. */
static outflank_result read_result(Plan *plan, LineWalk *walk) {
    Vertex *root = plan->root;
    Bounds proven = vertex_proven(root);
    *walk = (LineWalk){plan, root, proven.lower, bounds_imported(proven)};
    outflank_result result = {.size = sizeof result,
                              .lower = proven.lower,
                              .upper = proven.upper,
                              .move = proven.upper == -MAX_SCORE ? first_legal_move(root->board)
                                                                 : proven.move,
                              .estimate = target_estimate(&plan->targets[0]),
                              .estimate_move = likeliest_move(plan)};
    for (int i = 0; i < plan->target_count && plan->targets[i].vertex != root; i++) {
        Bounds child = vertex_proven(plan->targets[i].vertex);
        result.moves[result.move_count++] = (outflank_move_score){
            root->edges[i].move, -child.upper, -child.lower, -target_estimate(&plan->targets[i])};
        walk->imported |= bounds_imported(child);
    }
    result_conclude(&result, all_reached(plan) && !lacks_move(root));
    if (result.move_count > 0) {
        result.estimate = clamp_int(result.moves[0].estimate, result.lower, result.upper);
        result.estimate_move = result.moves[0].move;
    }
    if (result.outcome == OUTFLANK_OUTCOME_EXACT) {
        result.estimate_move = result.move;
        if (plan->record.with_pv && !result_add_pv(&result, root->board, known_best_move, walk))
            graph_check(&plan->graph, OUTFLANK_ERROR_CONTRADICTION);
    }
    result.imported = walk->imported;
    result.estimate_lower = result.lower;
    result.estimate_upper = result.upper;
    return result;
}

outflank_result targets_result(Plan *plan) {
    return read_result(plan, &(LineWalk){0});
}

void targets_schedule(Plan *plan) {
    for (int i = 0; i < plan->target_count; i++)
        schedule_target(plan, &plan->targets[i]);
    plan->move_wanted = NULL;
    LineWalk walk;
    if (!all_reached(plan) || read_result(plan, &walk).outcome != OUTFLANK_OUTCOME_STOPPED ||
        plan->graph.status != OUTFLANK_OK)
        return;
    plan->move_wanted = walk.vertex;
    Query query = {walk.vertex, walk.score - 1, PROOF_LEVEL};
    if (query_is_answered(query))
        schedule_move(plan, query);
    else if (at_frontier(plan, walk.vertex)) /* an exact result brings the rest of the line */
        schedule_window(plan, walk.vertex, (Window){walk.score - 1, walk.score + 1});
    else
        schedule(plan, query, 0, true);
}

/* The proofs that it still needs, if the estimate is right. */
static double target_nodes_left(Plan *plan, const Target *target) {
    if (target_reached(target))
        return 0;
    Bounds proven = vertex_proven(target->vertex);
    int estimate = target_estimate(target);
    int below = useful_alpha(target->window, proven.lower, proven.upper, estimate - 1);
    int above = useful_alpha(target->window, proven.lower, proven.upper, estimate + 1);
    return unproven_nodes(plan, target->vertex, below) +
           (above == below ? 0 : unproven_nodes(plan, target->vertex, above));
}

double targets_nodes_left(Plan *plan) {
    double predicted = 0;
    for (int i = 0; i < plan->target_count; i++)
        predicted += target_nodes_left(plan, &plan->targets[i]);
    /* The finished proofs correct the evaluator, the more so the more of the whole they are. */
    double prior = predicted / 20 + 1;
    return predicted * (plan->proof_nodes + prior) / (plan->predicted_proof_nodes + prior);
}
