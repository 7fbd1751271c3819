/* From a question to the jobs that would answer it. */
#ifndef OUTFLANK_PLAN_AGENDA_H
#define OUTFLANK_PLAN_AGENDA_H

#include "plan/plan.h"

static inline Bits alpha_bit(int alpha) {
    return bit((alpha + MAX_SCORE) / 2);
}

/* At any level. */
static inline bool job_is_running(Job job) {
    return job.vertex->notes.running & alpha_bit(job.alpha);
}

/* Each walk over the graph counts up plan->visits, and stamps the vertices that it meets. The low
 * bits of a stamp are left for the walk's own use. */
static inline uint64_t walk_stamp(const Plan *plan) {
    return plan->visits << 16;
}

/* True only the first time in a walk. */
static inline bool first_visit(const Plan *plan, Vertex *vertex) {
    bool first = vertex->notes.visit != walk_stamp(plan);
    vertex->notes.visit = walk_stamp(plan);
    return first;
}

/* Adds to the plan's openings. With `try_whole`, a table probably has the answer already, so the
 * question is split only once it has overrun. */
void agenda_add(Plan *plan, Job question, int doubt, bool try_whole);

/* Predicted nodes for the question as one job. */
double predicted_nodes(const Plan *plan, Job question);

/* Predicted nodes for what is still unproven of it. */
double unproven_nodes(Plan *plan, Vertex *vertex, int alpha);

#endif
