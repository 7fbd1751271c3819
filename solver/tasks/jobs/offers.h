/* The jobs that could be started now, in the order in which they suit a worker. */
#ifndef OUTFLANK_JOBS_OFFERS_H
#define OUTFLANK_JOBS_OFFERS_H

#include "tasks/jobs/root.h"

typedef struct ReadyJob {
    Query query;
    Window window;         /* for a solver outside, which may be asked for more than one alpha */
    int speculation;       /* 0 if it is needed; higher the more estimates must be wrong for that */
    int affinity;          /* the worker that has worked nearest to it, or NOBODY */
    int untouched_empties; /* of the largest subtree around it that nobody has worked in; or 0 */
    int next_of_worker;    /* the next with the same affinity, or NOBODY */
    uint64_t checked_at;   /* the graph's count of changes, when it was last known to be needed */
    bool taken;
} ReadyJob;

typedef struct Offers {
    const Root *root;
    bool never_divided; /* its jobs stay open even if their vertices are divided */
    ReadyJob *ready;    /* in the order in which they were found */
    int *heap;          /* of their indices, with the best for a worker without affinity on top */
    int ready_count, ready_capacity, heap_count;
    int *first_of_worker; /* the first index with each affinity, or NOBODY */
} Offers;

/* False if memory is refused. offers_free follows either way. */
bool offers_create(Offers *offers, const Root *root, int workers);
void offers_free(Offers *offers);

void offers_clear(Offers *offers);
void offers_add(Offers *offers, ReadyJob ready);

/* Whether it still waits for a worker. */
bool offer_is_open(const Offers *offers, const ReadyJob *ready);

/* The open job that suits a worker best, or null. The worker may be NOBODY. */
ReadyJob *offers_choose(Offers *offers, int worker);

#endif
