/* Reading a result off the graph. Only proofs reach `lower`, `upper`, `move` and the line. */
#include <math.h>

#include "engine/cost.h"
#include "plan/aim.h"
#include "plan/line.h"

static int likeliest_move(Plan *plan) {
    Vertex *root = plan->root;
    if (root->known[0].move != NO_MOVE)
        return root->known[0].move;
    graph_expand(&plan->graph, root);
    int best = NO_MOVE;
    double lowest = INFINITY;
    for (int i = 0; i < root->edge_count; i++) {
        double value = survey_impression(plan->solver, root->edges[i].child->board, 1).value;
        if (value < lowest) {
            lowest = value;
            best = root->edges[i].move;
        }
    }
    return best;
}

/* Proven bounds decide the order when they are final, and estimates until then. */
static bool comes_before(outflank_move_score a, outflank_move_score b, bool complete, int best) {
    if (!complete && a.estimate != b.estimate)
        return a.estimate > b.estimate;
    if (complete && (a.move == best || b.move == best))
        return a.move == best;
    return a.lower != b.lower ? a.lower > b.lower : a.upper > b.upper;
}

static void read_moves(const Plan *plan, bool complete, outflank_result *result) {
    for (int i = 0; i < plan->root_aim_count; i++) {
        const Aim *aim = &plan->aims[i];
        Bounds reply = vertex_proven(aim->vertex);
        outflank_move_score score = {plan->root->edges[i].move, -reply.upper, -reply.lower,
                                     -aim_estimate(aim)};
        int at = result->move_count++;
        for (; at > 0 && comes_before(score, result->moves[at - 1], complete, result->move); at--)
            result->moves[at] = result->moves[at - 1];
        result->moves[at] = score;
    }
    result->estimate = clamp_int(result->moves[0].estimate, result->lower, result->upper);
    result->estimate_move = result->moves[0].move;
}

void plan_result(Plan *plan, outflank_result *result) {
    int estimate_move = likeliest_move(plan);
    Bounds proven = vertex_proven(plan->root);
    bool complete = true;
    for (int i = 0; i < plan->root_aim_count; i++)
        complete &= aim_reached(&plan->aims[i]);
    *result = (outflank_result){.size = sizeof *result,
                                .lower = proven.lower,
                                .upper = proven.upper,
                                .move = proven_move(plan->root),
                                .estimate = aim_estimate(&plan->aims[0]),
                                .estimate_move = estimate_move,
                                .nodes = plan->nodes};
    if (plan->aims[0].vertex != plan->root)
        read_moves(plan, complete, result);
    bool exact = complete && proven.lower == proven.upper;
    if (exact)
        result->estimate_move = result->move;
    if (!complete || (exact && !(plan->flags & OUTFLANK_NO_PV) && !line_read(plan, result)))
        result->outcome = OUTFLANK_OUTCOME_STOPPED;
    else
        result->outcome = exact ? OUTFLANK_OUTCOME_EXACT : OUTFLANK_OUTCOME_BOUND;
}

outflank_progress plan_progress(Plan *plan, uint64_t running_nodes, double seconds) {
    outflank_result known;
    plan_result(plan, &known);
    uint64_t nodes = plan->nodes + running_nodes;
    return (outflank_progress){.size = sizeof(outflank_progress),
                               .lower = known.lower,
                               .upper = known.upper,
                               .estimate = known.estimate,
                               .move = known.estimate_move,
                               .nodes = nodes,
                               .seconds = seconds,
                               .seconds_left = predict_seconds_left(plan_nodes_left(plan),
                                                                    (double)running_nodes,
                                                                    (double)nodes / seconds)};
}
