/* The unit of a plan's work. */
#ifndef OUTFLANK_JOBS_QUERY_H
#define OUTFLANK_JOBS_QUERY_H

#include "tasks/jobs/graph.h"

/* Is this vertex's score above alpha, at this level? It becomes a job, or is divided among the
 * children. */
typedef struct Query {
    Vertex *vertex;
    int alpha;
    int level;
} Query;

static inline Bits alpha_bit(int alpha) {
    return bit((alpha + MAX_SCORE) / 2);
}

/* At any level. */
static inline bool query_is_running(Query query) {
    return query.vertex->notes.running & alpha_bit(query.alpha);
}

static inline bool query_is_answered(Query query) {
    return vertex_side(query.vertex, query.alpha, query.level) != 0;
}

/* A walk over the graph counts up graph->walks first. True only the first time in that walk. */
static inline bool first_visit(const Graph *graph, Vertex *vertex) {
    bool first = vertex->notes.visit != graph->walks;
    vertex->notes.visit = graph->walks;
    return first;
}

#endif
