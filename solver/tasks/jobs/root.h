/* The root driver, answered from the graph. The questions that the graph cannot answer yet are the
 * ones that need jobs. */
#ifndef OUTFLANK_JOBS_ROOT_H
#define OUTFLANK_JOBS_ROOT_H

#include "driver/driver.h"
#include "tasks/jobs/query.h"

typedef struct Root {
    Graph *graph;
    Vertex *vertex;
    Driver driver;
    Premises premises; /* of the bounds that the result rests on */

    /* The open questions, and each as a query. */
    int open_count;
    Question questions[MAX_MOVES];
    Query queries[MAX_MOVES];
} Root;

/* False after a failure. */
bool root_begin(Root *root, Graph *graph, Evaluator evaluator, const outflank_position *position,
                const outflank_request *request);

static inline const Evaluator *root_evaluator(const Root *root) {
    return &root->driver.policy.evaluator;
}

/* Gives the driver every answer that the graph has, and lists the questions that are left. */
void root_update(Root *root);

/* A digest of the open questions. */
uint64_t root_digest(const Root *root);

/* Whether a chain of unanswered queries leads from this one up to an open question. */
bool root_needs(const Root *root, Query query);

/* A prediction for the proofs that are still missing, if the estimates are right. */
double root_unproven_nodes(const Root *root);

/* What is known so far, without the nodes and the times. */
outflank_result root_result(Root *root);

#endif
