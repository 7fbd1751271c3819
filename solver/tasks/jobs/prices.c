#include "tasks/jobs/prices.h"

#include <math.h>
#include <stdlib.h>

#include "tasks/predict/static_evaluation.h"

/* What each level costs, as a share of the proof. */
static const double level_shares[LEVELS] = {0.01, 0.04, 0.2, 1};

static float nodes_of(double log_nodes) {
    return expf((float)fmin(log_nodes, 60));
}

static Price price_of(const Evaluator *evaluator, Vertex *vertex, int alpha) {
    Price *price = &vertex->notes.prices[(alpha + MAX_SCORE) / 2 % 2];
    if (price->alpha != alpha) {
        StaticEvaluation seen = evaluate_statically(evaluator, vertex->board, alpha);
        *price = (Price){alpha, (float)seen.chance_above, nodes_of(seen.log_nodes_below),
                         nodes_of(seen.log_nodes_above), (float)seen.sort_key};
    }
    return *price;
}

double predicted_nodes(const Evaluator *evaluator, Query query) {
    Vertex *vertex = query.vertex;
    Price price = price_of(evaluator, vertex, query.alpha);
    int side = believed_side(vertex, query.alpha);
    double above = side != 0 ? (double)(side > 0) : price.chance_above;
    return level_shares[query.level] *
           (above * price.nodes_above + (1 - above) * price.nodes_below);
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    if (a->side != b->side || a->cut_levels != b->cut_levels)
        return a->side != b->side ? a->side - b->side : b->cut_levels - a->cut_levels;
    return (a->price.sort_key > b->price.sort_key) - (a->price.sort_key < b->price.sort_key);
}

int list_candidates(const Evaluator *evaluator, Query query, Candidate *candidates) {
    const Vertex *vertex = query.vertex;
    int alpha = -query.alpha;
    int count = 0;
    for (int i = 0; i < vertex->edge_count; i++) {
        Vertex *child = vertex->edges[i].child;
        if (vertex_side(child, alpha, query.level) != 0)
            continue;
        Candidate candidate = {child, believed_side(child, alpha), 0,
                               price_of(evaluator, child, alpha)};
        for (int level = 0; level < query.level; level++)
            candidate.cut_levels += vertex_side(child, alpha, level) < 0;
        candidates[count++] = candidate;
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    return count;
}

/* A transposition is counted once. */
static double unproven_below(const Evaluator *evaluator, Graph *graph, Query query) {
    Vertex *vertex = query.vertex;
    if (query_is_answered(query) || !first_visit(graph, vertex))
        return 0;
    int side = believed_side(vertex, query.alpha);
    if (vertex->edge_count == 0 || side == 0)
        return predicted_nodes(evaluator, query);
    Candidate candidates[MAX_MOVES];
    int count = list_candidates(evaluator, query, candidates);
    double nodes = 0;
    for (int i = 0; i < (side > 0 ? min_int(count, 1) : count); i++)
        nodes += unproven_below(evaluator, graph,
                                (Query){candidates[i].vertex, -query.alpha, PROOF_LEVEL});
    return nodes;
}

double unproven_nodes(const Evaluator *evaluator, Graph *graph, Vertex *vertex, int alpha) {
    graph->walks++;
    return unproven_below(evaluator, graph, (Query){vertex, alpha, PROOF_LEVEL});
}
