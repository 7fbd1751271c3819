/* Jobs that have been taken, answered or made useless are dropped only when they come up. */
#include "tasks/jobs/offers.h"

#include <stdlib.h>

bool offers_create(Offers *offers, const Root *root, int workers) {
    *offers = (Offers){.root = root, .first_of_worker = malloc(workers * sizeof(int))};
    for (int i = 0; i < workers && offers->first_of_worker; i++)
        offers->first_of_worker[i] = NOBODY;
    return offers->first_of_worker != NULL;
}

void offers_free(Offers *offers) {
    free(offers->ready);
    free(offers->heap);
    free(offers->first_of_worker);
}

/* A worker stays deep in its own subtrees, where its table is warm. Failing that, it takes over the
 * largest that nobody has touched. Of equal jobs, the earlier comes first. */
static int64_t unsuitability(const Offers *offers, int index, int worker) {
    const ReadyJob *ready = &offers->ready[index];
    bool own = worker != NOBODY && ready->affinity == worker;
    int distance = own ? ready->untouched_empties : 2 * MAX_MOVES - ready->untouched_empties;
    return (int64_t)(ready->speculation * 4 * MAX_MOVES + distance) << 32 | index;
}

static bool comes_before(const Offers *offers, int index, int other) {
    return unsuitability(offers, index, NOBODY) < unsuitability(offers, other, NOBODY);
}

static void push_offer(Offers *offers, int index) {
    int at = offers->heap_count++;
    for (; at > 0 && comes_before(offers, index, offers->heap[(at - 1) / 2]); at = (at - 1) / 2)
        offers->heap[at] = offers->heap[(at - 1) / 2];
    offers->heap[at] = index;
}

static void pop_offer(Offers *offers) {
    int *heap = offers->heap;
    int last = heap[--offers->heap_count];
    int at = 0;
    for (int below; (below = 2 * at + 1) < offers->heap_count; at = below) {
        below +=
            below + 1 < offers->heap_count && comes_before(offers, heap[below + 1], heap[below]);
        if (comes_before(offers, last, heap[below]))
            break;
        heap[at] = heap[below];
    }
    heap[at] = last;
}

void offers_clear(Offers *offers) {
    for (int i = 0; i < offers->ready_count; i++)
        if (offers->ready[i].affinity != NOBODY)
            offers->first_of_worker[offers->ready[i].affinity] = NOBODY;
    offers->ready_count = offers->heap_count = 0;
}

static bool make_room(Offers *offers) {
    int capacity = 2 * offers->ready_capacity + 16;
    ReadyJob *ready = realloc(offers->ready, capacity * sizeof *ready);
    offers->ready = ready ? ready : offers->ready;
    int *heap = ready ? realloc(offers->heap, capacity * sizeof *heap) : NULL;
    if (!heap)
        return graph_check(offers->root->graph, OUTFLANK_ERROR_MEMORY);
    offers->heap = heap;
    offers->ready_capacity = capacity;
    return true;
}

void offers_add(Offers *offers, ReadyJob ready) {
    if (offers->ready_count == offers->ready_capacity && !make_room(offers))
        return;
    int index = offers->ready_count++;
    if (ready.affinity != NOBODY) {
        ready.next_of_worker = offers->first_of_worker[ready.affinity];
        offers->first_of_worker[ready.affinity] = index;
    }
    offers->ready[index] = ready;
    push_offer(offers, index);
}

bool offer_is_open(const Offers *offers, const ReadyJob *ready) {
    Query query = ready->query;
    return !ready->taken && !query_is_running(query) && !query_is_answered(query) &&
           (offers->never_divided || query.level < query.vertex->known.divided_from);
}

static int best_open_job(Offers *offers, int worker) {
    while (offers->heap_count > 0 && !offer_is_open(offers, &offers->ready[offers->heap[0]]))
        pop_offer(offers);
    if (offers->heap_count == 0)
        return NOBODY;
    int best = offers->heap[0];
    for (int *link = worker == NOBODY ? NULL : &offers->first_of_worker[worker];
         link && *link != NOBODY;) {
        ReadyJob *own = &offers->ready[*link];
        if (!offer_is_open(offers, own)) {
            *link = own->next_of_worker;
            continue;
        }
        if (unsuitability(offers, *link, worker) < unsuitability(offers, best, worker))
            best = *link;
        link = &own->next_of_worker;
    }
    return best;
}

ReadyJob *offers_choose(Offers *offers, int worker) {
    uint64_t changes = offers->root->graph->change_count;
    for (int best; (best = best_open_job(offers, worker)) != NOBODY;) {
        ReadyJob *ready = &offers->ready[best];
        if (ready->checked_at == changes || root_needs(offers->root, ready->query)) {
            ready->checked_at = changes;
            return ready;
        }
        ready->taken = true;
    }
    return NULL;
}
