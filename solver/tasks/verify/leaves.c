#include "tasks/verify/leaves.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { LONGEST_RUN = 32 };

typedef struct Shared {
    const ClaimedBound *leaves;
    size_t count;
    size_t run; /* of leaves that a thread takes together, since neighbours transpose */
    Searchers searchers;
    atomic_size_t taken;
    atomic_bool *is_confirmed; /* for each leaf */
    size_t confirmed;          /* as in LeafResults; only the calling thread uses it */
    atomic_int helpers_done;
    _Atomic(const ClaimedBound *) refuted;
    atomic_bool stopped;
} Shared;

static size_t count_confirmed(Shared *shared) {
    while (shared->confirmed < shared->count && shared->is_confirmed[shared->confirmed])
        shared->confirmed++;
    return shared->confirmed;
}

static void ask_to_go_on(void *context) {
    Shared *shared = context;
    Searchers searchers = shared->searchers;
    if (searchers.may_go_on &&
        !searchers.may_go_on(count_confirmed(shared), shared->count, searchers.user))
        shared->stopped = true;
}

static void take_leaf(Shared *shared, Search *search, const ClaimedBound *leaf) {
    bool holds = is_true(search, leaf);
    if (shared->stopped)
        return;
    if (holds) {
        shared->is_confirmed[leaf - shared->leaves] = true;
    } else {
        shared->refuted = leaf;
        shared->stopped = true;
    }
}

static void take_leaves(Shared *shared, bool asks) {
    Search *search = calloc(1, sizeof *search);
    if (!search)
        return;
    search->stopped = &shared->stopped;
    search->now_and_then = asks ? ask_to_go_on : NULL;
    search->context = shared;
    for (size_t first; (first = atomic_fetch_add(&shared->taken, shared->run)) < shared->count;)
        for (size_t i = first; i < first + shared->run && i < shared->count && !shared->stopped;
             i++)
            take_leaf(shared, search, &shared->leaves[i]);
    free(search);
}

static void *help(void *argument) {
    Shared *shared = argument;
    take_leaves(shared, false);
    shared->helpers_done++;
    return NULL;
}

/* The search is recursive, and some systems give a thread very little stack. */
static bool start_helper(pthread_t *helper, Shared *shared) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool started = pthread_attr_setstacksize(&attributes, 1 << 20) == 0 &&
                   pthread_create(helper, &attributes, help, shared) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

LeafResults search_leaves(const ClaimedBound *leaves, size_t count, Searchers searchers) {
    size_t run = 1 + count / LONGEST_RUN / (searchers.threads + 1);
    Shared shared = {leaves, count, run < LONGEST_RUN ? run : LONGEST_RUN, .searchers = searchers};
    if (count == 0 || !(shared.is_confirmed = calloc(count, sizeof(atomic_bool))))
        return (LeafResults){0};
    /* The caller works too, so a thread that the system refuses only costs time. */
    pthread_t *helpers = calloc(searchers.threads, sizeof *helpers);
    int started = 0;
    while (helpers && started + 1 < searchers.threads && (size_t)started + 1 < count &&
           start_helper(&helpers[started], &shared))
        started++;
    take_leaves(&shared, true);
    while (shared.helpers_done < started) {
        ask_to_go_on(&shared);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    free(helpers);
    LeafResults results = {count_confirmed(&shared), shared.refuted, shared.stopped};
    free(shared.is_confirmed);
    return results;
}
