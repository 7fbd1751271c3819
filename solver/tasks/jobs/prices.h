/* What queries will cost, and which child to try first. None of it is proven. */
#ifndef OUTFLANK_JOBS_PRICES_H
#define OUTFLANK_JOBS_PRICES_H

#include "search/evaluator.h"
#include "tasks/jobs/query.h"

/* A child that a query still depends on. */
typedef struct Candidate {
    Vertex *vertex;
    int side;       /* as believed_side gives it for the child's alpha: if negative, it cuts */
    int cut_levels; /* how many levels say that it cuts: more of its work is then done */
    Price price;
} Candidate;

/* As vertex_side, by the best estimate that there is. */
static inline int believed_side(const Vertex *vertex, int alpha) {
    return vertex_side(vertex, alpha, 0); /* the lowest level holds all that the others do */
}

/* In the order in which to try them. Returns how many. */
int list_candidates(const Evaluator *evaluator, Query query, Candidate *candidates);

/* For the query as one job. */
double predicted_nodes(const Evaluator *evaluator, Query query);

/* For what is still missing of the proof against that alpha. */
double unproven_nodes(const Evaluator *evaluator, Graph *graph, Vertex *vertex, int alpha);

#endif
