#include "plan/aim.h"

#include <math.h>

#include "plan/agenda.h"

Aim aim_create(const Plan *plan, Vertex *vertex, int window_lower, int window_upper) {
    double value = survey_impression(plan->solver, vertex->board, 1).value;
    return (Aim){.vertex = vertex,
                 .window_lower = window_lower,
                 .window_upper = window_upper,
                 .estimate = clamp_int(2 * (int)lround(value / 2), -MAX_SCORE, MAX_SCORE)};
}

static bool decided(const Aim *aim, int level) {
    Bounds known = aim->vertex->known[level];
    return known.lower == known.upper || known.lower >= aim->window_upper ||
           known.upper <= aim->window_lower;
}

bool aim_reached(const Aim *aim) {
    return decided(aim, SURVEY_PROOF);
}

int aim_estimate(const Aim *aim) {
    Bounds known = aim->vertex->known[aim->level];
    return clamp_int(aim->estimate, known.lower, known.upper);
}

/* The nearest odd alpha that lies between the bounds, and whose answer matters to the window. */
static int useful_alpha(const Aim *aim, int level, int alpha) {
    Bounds known = aim->vertex->known[level];
    return clamp_int(alpha, max_int(known.lower + 1, aim->window_lower | 1),
                     min_int(known.upper - 1, (aim->window_upper - 1) | 1));
}

void aim_pursue(Plan *plan, Aim *aim) {
    for (; aim->level < SURVEY_PROOF && decided(aim, aim->level); aim->level++)
        aim->estimate = aim_estimate(aim);
    if (aim_reached(aim))
        return;
    /* It starts on the side nearer a draw, and lengthens its stride as the score runs away. */
    int estimate = aim_estimate(aim);
    int drift = estimate - aim->estimate;
    int side = drift != 0 ? (drift > 0 ? 1 : -1) : (estimate < 0 ? 1 : -1);
    int first = useful_alpha(aim, aim->level, estimate + side + 2 * (drift / 6));
    int second = useful_alpha(aim, aim->level, estimate - side);
    agenda_add(plan, (Job){aim->vertex, first, aim->level}, 0, false);
    if (second != first && !decided(aim, aim->level))
        agenda_add(plan, (Job){aim->vertex, second, aim->level}, 1, false);
}

double aim_nodes_left(Plan *plan, const Aim *aim) {
    if (aim_reached(aim))
        return 0;
    int below = useful_alpha(aim, SURVEY_PROOF, aim_estimate(aim) - 1);
    int above = useful_alpha(aim, SURVEY_PROOF, aim_estimate(aim) + 1);
    return unproven_nodes(plan, aim->vertex, below) +
           (above == below ? 0 : unproven_nodes(plan, aim->vertex, above));
}
