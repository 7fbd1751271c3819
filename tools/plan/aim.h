/* Narrowing one position's score, pass by pass, as the root driver does. */
#ifndef OUTFLANK_PLAN_AIM_H
#define OUTFLANK_PLAN_AIM_H

#include "plan/plan.h"

Aim aim_create(const Plan *plan, Vertex *vertex, int window_lower, int window_upper);

/* Whether the proven bounds answer what the window asks. */
bool aim_reached(const Aim *aim);

/* The likely score. */
int aim_estimate(const Aim *aim);

/* Adds the jobs for its next question to the plan's openings. */
void aim_pursue(Plan *plan, Aim *aim);

/* Predicted nodes of the proofs that it still needs, if the estimate is right. */
double aim_nodes_left(Plan *plan, const Aim *aim);

#endif
