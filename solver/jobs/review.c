/* Keeping the list of ready jobs true. A reply touches its vertex and those above it, and only they
 * are walked again. That never takes a job off the list, nor sizes the jobs anew, so the whole plan
 * is reviewed now and then: seldom enough to cost each reply only a few visits. */
#include "jobs/plan.h"

/* Expanding a vertex can answer its query, through a transposition, the store or the end of the
 * game, and what was listed by then may no longer be wanted. */
static void list_until_settled(Plan *plan, bool afresh) {
    uint64_t changes;
    do {
        changes = plan->graph.change_count;
        if (afresh) {
            offers_clear(plan);
            plan->review++;
            plan->review_debt = 0;
            plan->is_cut_short = false;
        }
        if (!plan_was_finished(plan))
            targets_schedule(plan);
    } while (changes != plan->graph.change_count && plan->graph.status == OUTFLANK_OK);
    if (plan->graph.status != OUTFLANK_OK)
        offers_clear(plan);
}

void plan_review(Plan *plan) {
    list_until_settled(plan, true);
    plan->aim = targets_aim(plan);
}

/* One worker has time to spare. A plan is called finished only by a review. */
bool plan_catch_up(Plan *plan) {
    int64_t debt = plan->review_debt;
    if (debt <= 0 || plan->options.workers == 1 || plan->running_count == 0)
        return false;
    list_until_settled(plan, false);
    plan->review_debt = debt;
    return plan->aim == targets_aim(plan) && (!plan->is_cut_short || offers_choose(plan, NOBODY));
}

static bool leads_to_target(Plan *plan, Query query) {
    Vertex *vertex = query.vertex;
    if (vertex == plan->move_wanted)
        return true;
    if (query_is_answered(query) || !first_visit(plan, vertex))
        return false;
    for (int i = 0; i < plan->target_count; i++)
        if (plan->targets[i].vertex == vertex && !target_reached(&plan->targets[i]))
            return true;
    for (const Edge *edge = vertex->parents; edge; edge = edge->next_to_child) {
        int level = max_int(query.level, edge->parent->notes.highest_level);
        if (leads_to_target(plan, (Query){edge->parent, -query.alpha, level}))
            return true;
    }
    return false;
}

bool plan_still_needs(Plan *plan, Query query) {
    plan->visits++;
    return leads_to_target(plan, query);
}
