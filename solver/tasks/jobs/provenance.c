#include "tasks/jobs/provenance.h"

static Bounds unassumed(const Vertex *vertex) {
    return bounds_without(vertex_proven(vertex), ASSUMED);
}

static void keep_proven_bounds(outflank_result *result, const Vertex *root) {
    Bounds proven = unassumed(root);
    result->estimate_lower = result->lower = proven.lower;
    result->estimate_upper = result->upper = proven.upper;
    result->move = proven.move;
    for (outflank_move_score *m = result->moves; m < result->moves + result->move_count; m++) {
        Bounds child = no_bounds();
        for (const Edge *edge = root->edges; edge < root->edges + root->edge_count; edge++)
            child = edge->move == m->move ? unassumed(edge->child) : child;
        m->lower = -child.upper;
        m->upper = -child.lower;
    }
}

void result_rest_on(outflank_result *result, const Vertex *root, Premises premises) {
    result->imported = premises != 0;
    if (!(premises & ASSUMED))
        return;
    if (result->outcome == OUTFLANK_OUTCOME_STOPPED)
        keep_proven_bounds(result, root);
    else
        result->outcome = OUTFLANK_OUTCOME_ASSUMED;
}
