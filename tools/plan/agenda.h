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

/* Adds to the plan's openings. With `try_whole`, a table probably has the answer already, so the
 * question is split only once it has overrun. */
void agenda_add(Plan *plan, Job question, int doubt, bool try_whole);

/* Predicted nodes for the question as one job. */
double predicted_nodes(const Plan *plan, Job question);

/* Predicted nodes for what is still unproven of it. */
double unproven_nodes(Plan *plan, Vertex *vertex, int alpha);

#endif
