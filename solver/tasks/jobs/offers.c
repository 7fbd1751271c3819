/* The ready jobs, in the order in which they suit a worker. Those that have been taken, answered or
 * made useless are dropped when they come up. */
#include <stdlib.h>

#include "tasks/jobs/plan.h"

/* A worker stays deep in its own subtrees, where its table is warm. Failing that, it takes over the
 * largest that nobody has touched. Of equal jobs, the earlier comes first. */
static int64_t unsuitability(const Plan *plan, int index, int worker) {
    const ReadyJob *ready = &plan->ready[index];
    bool own = worker != NOBODY && ready->affinity == worker;
    int distance = own ? ready->untouched_empties : 2 * MAX_MOVES - ready->untouched_empties;
    return (int64_t)(ready->speculation * 4 * MAX_MOVES + distance) << 32 | index;
}

static bool comes_before(const Plan *plan, int index, int other) {
    return unsuitability(plan, index, NOBODY) < unsuitability(plan, other, NOBODY);
}

static void push_offer(Plan *plan, int index) {
    int at = plan->offer_count++;
    for (; at > 0 && comes_before(plan, index, plan->offers[(at - 1) / 2]); at = (at - 1) / 2)
        plan->offers[at] = plan->offers[(at - 1) / 2];
    plan->offers[at] = index;
}

static void pop_offer(Plan *plan) {
    int *offers = plan->offers;
    int last = offers[--plan->offer_count];
    int at = 0;
    for (int below; (below = 2 * at + 1) < plan->offer_count; at = below) {
        below +=
            below + 1 < plan->offer_count && comes_before(plan, offers[below + 1], offers[below]);
        if (comes_before(plan, last, offers[below]))
            break;
        offers[at] = offers[below];
    }
    offers[at] = last;
}

void offers_clear(Plan *plan) {
    for (int i = 0; i < plan->ready_count; i++)
        if (plan->ready[i].affinity != NOBODY)
            plan->workers[plan->ready[i].affinity].first_ready = NOBODY;
    plan->ready_count = plan->offer_count = 0;
}

static bool make_room(Plan *plan) {
    int capacity = 2 * plan->ready_capacity + 16;
    ReadyJob *ready = realloc(plan->ready, capacity * sizeof *ready);
    plan->ready = ready ? ready : plan->ready;
    int *offers = ready ? realloc(plan->offers, capacity * sizeof *offers) : NULL;
    if (!offers)
        return graph_check(&plan->graph, OUTFLANK_ERROR_MEMORY);
    plan->offers = offers;
    plan->ready_capacity = capacity;
    return true;
}

void offers_add(Plan *plan, ReadyJob ready) {
    if (plan->ready_count == plan->ready_capacity && !make_room(plan))
        return;
    int index = plan->ready_count++;
    if (ready.affinity != NOBODY) {
        ready.next_of_worker = plan->workers[ready.affinity].first_ready;
        plan->workers[ready.affinity].first_ready = index;
    }
    plan->ready[index] = ready;
    push_offer(plan, index);
}

bool ready_job_is_open(const Plan *plan, const ReadyJob *ready) {
    Query query = ready->query;
    return !ready->taken && !query_is_running(query) && !query_is_answered(query) &&
           (plan->frontier != NO_FRONTIER || query.level < query.vertex->known.divided_from);
}

static int best_open_job(Plan *plan, int worker) {
    while (plan->offer_count > 0 && !ready_job_is_open(plan, &plan->ready[plan->offers[0]]))
        pop_offer(plan);
    if (plan->offer_count == 0)
        return NOBODY;
    int best = plan->offers[0];
    for (int *link = worker == NOBODY ? NULL : &plan->workers[worker].first_ready;
         link && *link != NOBODY;) {
        ReadyJob *own = &plan->ready[*link];
        if (!ready_job_is_open(plan, own)) {
            *link = own->next_of_worker;
            continue;
        }
        if (unsuitability(plan, *link, worker) < unsuitability(plan, best, worker))
            best = *link;
        link = &own->next_of_worker;
    }
    return best;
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

ReadyJob *offers_choose(Plan *plan, int worker) {
    for (int best; (best = best_open_job(plan, worker)) != NOBODY;) {
        ReadyJob *ready = &plan->ready[best];
        if (ready->checked_at == plan->graph.change_count || plan_still_needs(plan, ready->query)) {
            ready->checked_at = plan->graph.change_count;
            return ready;
        }
        ready->taken = true;
    }
    return NULL;
}
