/* Saying what a result rests on. */
#ifndef OUTFLANK_JOBS_PROVENANCE_H
#define OUTFLANK_JOBS_PROVENANCE_H

#include "tasks/jobs/graph.h"

/* `premises` are those of all the bounds that the result was read from. If one is assumed, a
 * finished result is labelled so, and a stopped one keeps only the bounds that are proven. */
void result_rest_on(outflank_result *result, const Vertex *root, Premises premises);

#endif
