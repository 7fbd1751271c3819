/* There is no table, no evaluator and no pruning but alpha-beta's. Bit 8 * row + column of a word
 * stands for a square. */
#include "verify/leaves.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum { SORT_FROM_EMPTIES = 6, NODES_BETWEEN_ASKS = 1 << 18 };

static const uint64_t inner_columns = 0x7e7e7e7e7e7e7e7e;
static const uint64_t corners = 0x8100000000000081;

static int count_discs(uint64_t discs) {
    return __builtin_popcountll(discs);
}

/* One square further in a direction: a step of 1 is along a row, 8 along a column, and 7 and 9
 * along the diagonals. */
static inline uint64_t shifted(uint64_t discs, int step) {
    return step > 0 ? discs << step : discs >> -step;
}

/* The unbroken runs of `other` that start next to a square of `from`. A disc in an outer column
 * can be flipped only along that column, and leaving those out keeps a run from wrapping. */
static inline uint64_t runs(uint64_t from, uint64_t other, int step) {
    uint64_t flippable = step == 8 || step == -8 ? other : other & inner_columns;
    uint64_t run = shifted(from, step) & flippable;
    for (int length = 1; length < 6; length++)
        run |= shifted(run, step) & flippable;
    return run;
}

static inline uint64_t beyond_runs(uint64_t own, uint64_t other, int step) {
    return shifted(runs(own, other, step), step);
}

static inline uint64_t closed_run(uint64_t own, uint64_t other, uint64_t move, int step) {
    uint64_t run = runs(move, other, step);
    return shifted(run, step) & own ? run : 0;
}

#define IN_ALL_DIRECTIONS(find, ...)                                                               \
    (find(__VA_ARGS__, 1) | find(__VA_ARGS__, -1) | find(__VA_ARGS__, 7) | find(__VA_ARGS__, -7) | \
     find(__VA_ARGS__, 8) | find(__VA_ARGS__, -8) | find(__VA_ARGS__, 9) | find(__VA_ARGS__, -9))

static uint64_t legal_moves(uint64_t own, uint64_t other) {
    return IN_ALL_DIRECTIONS(beyond_runs, own, other) & ~(own | other);
}

static uint64_t flipped_by(uint64_t own, uint64_t other, uint64_t move) {
    return IN_ALL_DIRECTIONS(closed_run, own, other, move);
}

static int score_at_end(uint64_t own, uint64_t other) {
    int lead = count_discs(own) - count_discs(other);
    int empties = count_discs(~(own | other));
    return lead == 0 ? 0 : lead > 0 ? lead + empties : lead - empties;
}

typedef struct Shared {
    const Statement *leaves;
    size_t count;
    Searchers searchers;
    atomic_size_t taken, confirmed;
    atomic_int helpers_done;
    _Atomic(const Statement *) refuted;
    atomic_bool stopped; /* once set it stays set, and answers mean nothing */
} Shared;

typedef struct Search {
    Shared *shared;
    bool asks; /* this is the calling thread */
    uint64_t nodes;
} Search;

static void ask_to_go_on(Shared *shared) {
    Searchers searchers = shared->searchers;
    if (searchers.may_go_on &&
        !searchers.may_go_on(shared->confirmed, shared->count, searchers.user))
        shared->stopped = true;
}

static bool must_stop(Search *search) {
    if (++search->nodes % NODES_BETWEEN_ASKS == 0 && search->asks)
        ask_to_go_on(search->shared);
    return search->shared->stopped;
}

typedef struct Child {
    uint64_t own, other;
    int replies; /* only for the order: those that leave few are tried first */
} Child;

static Child child_after(uint64_t own, uint64_t other, uint64_t move) {
    uint64_t flips = flipped_by(own, other, move);
    return (Child){other & ~flips, own | flips | move, 0};
}

static int sorted_children(uint64_t own, uint64_t other, uint64_t moves, Child children[64]) {
    int count = 0;
    for (; moves; moves &= moves - 1) {
        Child child = child_after(own, other, moves & -moves);
        uint64_t replies = legal_moves(child.own, child.other);
        child.replies = count_discs(replies) + count_discs(replies & corners);
        int at = count++;
        for (; at > 0 && children[at - 1].replies > child.replies; at--)
            children[at] = children[at - 1];
        children[at] = child;
    }
    return count;
}

/* Whether the side to move can get at least `target`: that is, whether it has a move after which
 * the opponent cannot get more than -target. */
static bool reaches(Search *search, uint64_t own, uint64_t other, int empties, int target) {
    if (must_stop(search))
        return false;
    uint64_t moves = empties > 0 ? legal_moves(own, other) : 0;
    if (!moves && (empties == 0 || !legal_moves(other, own)))
        return score_at_end(own, other) >= target;
    if (!moves)
        return !reaches(search, other, own, empties, 1 - target);
    Child children[64];
    bool sorted = empties >= SORT_FROM_EMPTIES && sorted_children(own, other, moves, children);
    for (int i = 0; moves; i++, moves &= moves - 1) {
        Child child = sorted ? children[i] : child_after(own, other, moves & -moves);
        if (!reaches(search, child.own, child.other, empties - 1, 1 - target))
            return true;
    }
    return false;
}

static bool is_true(Search *search, const Statement *leaf) {
    uint64_t own = leaf->position.own;
    uint64_t other = leaf->position.other;
    int empties = count_discs(~(own | other));
    return leaf->at_least ? reaches(search, own, other, empties, leaf->bound)
                          : !reaches(search, own, other, empties, leaf->bound + 1);
}

static void take_leaves(Shared *shared, bool asks) {
    Search search = {shared, asks, 0};
    for (size_t i; (i = shared->taken++) < shared->count;) {
        bool holds = is_true(&search, &shared->leaves[i]);
        if (shared->stopped)
            break;
        if (holds) {
            shared->confirmed++;
        } else {
            shared->refuted = &shared->leaves[i];
            shared->stopped = true;
        }
    }
}

static void *help(void *argument) {
    Shared *shared = argument;
    take_leaves(shared, false);
    shared->helpers_done++;
    return NULL;
}

Findings search_leaves(const Statement *leaves, size_t count, Searchers searchers) {
    Shared shared = {.leaves = leaves, .count = count, .searchers = searchers};
    /* The caller works too, so a thread that the system refuses only costs time. */
    pthread_t *helpers = calloc(searchers.threads, sizeof *helpers);
    int started = 0;
    while (helpers && started + 1 < searchers.threads && (size_t)started + 1 < count &&
           pthread_create(&helpers[started], NULL, help, &shared) == 0)
        started++;
    take_leaves(&shared, true);
    while (shared.helpers_done < started) {
        ask_to_go_on(&shared);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    free(helpers);
    return (Findings){shared.confirmed, shared.refuted};
}
