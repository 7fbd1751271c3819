/* Keeping the list of ready jobs true. A reply touches its vertex and those above it, and only they
 * are walked again. That never takes a job off the list, nor sizes the jobs anew, so the whole plan
 * is reviewed now and then: seldom enough to take a small share of the time. */
#include "tasks/jobs/plan.h"

/* What each thread searches between two reviews, for each vertex of one. */
enum { NODES_TO_A_VISIT = 300 };

/* Expanding a vertex can answer its query, through a transposition, the store or the end of the
 * game, and what was listed by then may no longer be wanted. */
static void list_until_settled(Plan *plan, bool afresh) {
    uint64_t changes;
    do {
        changes = plan->graph.change_count;
        if (afresh) {
            offers_clear(plan);
            plan->review++;
            plan->listings = 0;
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
    for (int i = 0; i < plan->ready_count; i++)
        plan->ready[i].checked_at = plan->graph.change_count;
    plan->aim = targets_aim(plan);
    plan->review_due = plan->nodes + plan->listings * NODES_TO_A_VISIT * plan->options.workers *
                                         plan->options.worker_threads;
}

/* Only a review may call a plan finished. */
bool plan_catch_up(Plan *plan) {
    if (plan->nodes >= plan->review_due || plan->frontier != NO_FRONTIER)
        return false;
    list_until_settled(plan, false);
    bool must_have_offer = plan->is_cut_short || plan->running_count == 0;
    return plan->aim == targets_aim(plan) && (!must_have_offer || offers_choose(plan, NOBODY));
}
