#include "parallel/split.h"

#include <limits.h>
#include <math.h>

#include "base/clock.h"
#include "parallel/pause.h"

enum { OPEN = 1 << 30 };

/* A split's rank is its priority, less this for each likely cutoff ahead of its next task. */
enum { RANKS_TO_A_CUT = MAX_PRIORITY + 1, NO_OFFER = INT_MIN };

/* Before it takes a speculative task, an idle thread waits this long for better work, for each
 * likely cutoff ahead of that task. A large team seldom finds any, and divides the second time. */
#define PATIENCE_SECONDS 10e-6
#define TEAM_PATIENCE_SECONDS 200e-6

/* Between two looks for work it lets this share of its wait pass, up to a limit that grows with the
 * team. So the looks of a whole team come no faster as it grows. */
#define BACK_OFF 0.25
#define LONGEST_BACK_OFF_SECONDS_PER_THREAD 0.5e-6

void scheduler_begin(Scheduler *scheduler, int size) {
    scheduler->size = size;
    atomic_store_explicit(&scheduler->stopped, false, memory_order_relaxed);
    atomic_store_explicit(&scheduler->paused, false, memory_order_relaxed);
    atomic_store_explicit(&scheduler->finished, false, memory_order_relaxed);
    for (int i = 0; i < size; i++) {
        SplitThread *thread = scheduler->threads[i];
        thread->number = i;
        thread->aborted = false;
        thread->idle_seconds = 0;
        thread->neighbours = NULL;
        atomic_store_explicit(&thread->offer, NO_OFFER, memory_order_relaxed);
        atomic_store_explicit(&scheduler->offers[i], NO_OFFER, memory_order_relaxed);
    }
}

/* An exchange, so that a review that follows several alerts sees the reasons for them all. */
static void alert(SplitThread *thread) {
    atomic_exchange_explicit(&thread->alerted, true, memory_order_release);
}

static void alert_all(const Scheduler *scheduler) {
    for (int i = 0; i < scheduler->size; i++)
        alert(scheduler->threads[i]);
}

void scheduler_stop(Scheduler *scheduler) {
    atomic_store_explicit(&scheduler->stopped, true, memory_order_relaxed);
    alert_all(scheduler);
}

void scheduler_pause(Scheduler *scheduler) {
    if (!atomic_exchange_explicit(&scheduler->paused, true, memory_order_relaxed))
        alert_all(scheduler);
}

void scheduler_resume(SplitThread *leader) {
    atomic_store_explicit(&leader->scheduler->paused, false, memory_order_relaxed);
    alert_all(leader->scheduler);
}

/* Only threads that share a CPU sleep long enough to be worth a system call. */
static void wake_sleepers(const Scheduler *scheduler, atomic_uint *word) {
    if (scheduler->size > scheduler->cpus)
        pause_wake(word);
}

void scheduler_finish(Scheduler *scheduler) {
    atomic_store_explicit(&scheduler->finished, true, memory_order_relaxed);
    wake_sleepers(scheduler, &scheduler->finished);
}

static Split *parent_of(Split *split) {
    return atomic_load_explicit(&split->parent, memory_order_relaxed);
}

/* The splits above a running task are all alive, since each waits for its helpers. */
void review_aborts(SplitThread *thread) {
    if (atomic_load_explicit(&thread->alerted, memory_order_relaxed))
        atomic_exchange_explicit(&thread->alerted, false, memory_order_acquire);
    bool aborted = atomic_load_explicit(&thread->scheduler->stopped, memory_order_relaxed) ||
                   atomic_load_explicit(&thread->scheduler->paused, memory_order_relaxed);
    for (Split *split = thread->current; split && !aborted; split = parent_of(split))
        aborted = atomic_load_explicit(&split->cut, memory_order_relaxed);
    thread->aborted = aborted;
}

/* The chain of a split that is not joined may be changing, hence the limit on the walk. */
static bool lies_below(Split *split, const Split *ancestor) {
    for (int depth = 0; ancestor && split && depth < MAX_SPLITS; depth++, split = parent_of(split))
        if (split == ancestor)
            return true;
    return !ancestor;
}

static Split *end_of_splits(SplitThread *owner) {
    return owner->splits + atomic_load_explicit(&owner->split_count, memory_order_relaxed);
}

typedef struct ThreadList {
    int count;
    uint16_t numbers[OUTFLANK_MAX_THREADS];
} ThreadList;

/* The owner of a joined split, its helpers, their helpers, and so on. It may miss a thread that is
 * just coming, or list one that has just left. */
static void list_threads_below(const Split *top, ThreadList *list) {
    const Scheduler *scheduler = top->owner->scheduler;
    Bits listed[OUTFLANK_MAX_THREADS / 64] = {0};
    int first = top->owner->number;
    listed[first / 64] = bit(first % 64);
    list->numbers[0] = (uint16_t)first;
    list->count = 1;
    for (int i = 0; i < list->count; i++) {
        SplitThread *owner = scheduler->threads[list->numbers[i]];
        for (Split *split = owner->splits, *end = end_of_splits(owner); split < end; split++)
            for (int word = 0; 64 * word < scheduler->size; word++) {
                Bits found = atomic_load_explicit(&split->helper_set[word], memory_order_relaxed) &
                             ~listed[word];
                if (!found || !lies_below(split, top))
                    continue;
                listed[word] |= found;
                while (found)
                    list->numbers[list->count++] = (uint16_t)(64 * word + take_bit(&found));
            }
    }
}

NEVER_INLINE void alert_below(const Scheduler *scheduler, const Split *split) {
    ThreadList below;
    list_threads_below(split, &below);
    for (int i = 0; i < below.count; i++)
        alert(scheduler->threads[below.numbers[i]]);
}

static bool has_tasks(Split *split) {
    return (atomic_load_explicit(&split->helpers, memory_order_relaxed) & OPEN) &&
           atomic_load_explicit(&split->next, memory_order_relaxed) <
               atomic_load_explicit(&split->end, memory_order_relaxed);
}

/* The unfinished tasks that may well cut, ahead of the next one: here, and in the splits above. */
static int cuts_ahead(Split *split) {
    int cuts = 0;
    int task = atomic_load_explicit(&split->next, memory_order_relaxed);
    for (int depth = 0; split && depth < MAX_SPLITS; depth++, split = parent_of(split)) {
        Bits earlier = bit(task & 63) - 1;
        cuts +=
            count_bits(atomic_load_explicit(&split->likely_cuts, memory_order_relaxed) & earlier);
        task = atomic_load_explicit(&split->parent_task, memory_order_relaxed);
    }
    return cuts;
}

typedef struct Choice {
    Split *split;
    int rank;
} Choice;

#define NO_CHOICE ((Choice){NULL, NO_OFFER})

/* Improves on `best` with the owner's splits: those below `ancestor`, if there is one. */
static Choice choose_from(SplitThread *owner, const Split *ancestor, Choice best) {
    for (Split *split = owner->splits, *end = end_of_splits(owner); split < end; split++) {
        int rank = atomic_load_explicit(&split->priority, memory_order_relaxed);
        if (rank <= best.rank || !has_tasks(split))
            continue;
        rank -= RANKS_TO_A_CUT * cuts_ahead(split);
        if (rank > best.rank && lies_below(split, ancestor))
            best = (Choice){split, rank};
    }
    return best;
}

static void set_offer(Scheduler *scheduler, SplitThread *owner, int rank) {
    atomic_store_explicit(&owner->offer, rank, memory_order_relaxed);
    atomic_store_explicit(&scheduler->offers[owner->number], rank, memory_order_relaxed);
}

/* Any thread may do this, for any owner. */
static void renew_offer(Scheduler *scheduler, SplitThread *owner) {
    int rank = choose_from(owner, NULL, NO_CHOICE).rank;
    if (rank != atomic_load_explicit(&owner->offer, memory_order_relaxed))
        set_offer(scheduler, owner, rank);
}

static int offer_of(Scheduler *scheduler, int number) {
    return atomic_load_explicit(&scheduler->offers[number], memory_order_relaxed);
}

/* The best split of the nearest owner with the best offer above `floor`. A wrong offer is put
 * right, or it would hide the others. */
static Split *choose_anywhere(const SplitThread *seeker, int floor) {
    Scheduler *scheduler = seeker->scheduler;
    SplitThread *owner = NULL;
    for (int i = 0; i < scheduler->size; i++) {
        int number = seeker->neighbours ? seeker->neighbours[i] : i;
        int offer = offer_of(scheduler, number);
        if (offer > floor) {
            owner = scheduler->threads[number];
            floor = offer;
        }
    }
    if (!owner)
        return NULL;
    Choice best = choose_from(owner, NULL, NO_CHOICE);
    if (best.rank >= floor)
        return best.split;
    set_offer(scheduler, owner, best.rank);
    return NULL;
}

/* The best split below the seeker's own, if its rank is above `floor`. */
NEVER_INLINE Split *choose_below(Scheduler *scheduler, const Split *own, int floor) {
    ThreadList below;
    list_threads_below(own, &below);
    Choice best = {NULL, floor};
    for (int i = 1; i < below.count; i++)
        if (offer_of(scheduler, below.numbers[i]) > best.rank)
            best = choose_from(scheduler->threads[below.numbers[i]], own, best);
    return best.split;
}

/* The highest rank that is too speculative after so short a wait. */
static int rank_floor(const Scheduler *scheduler, double seconds_waited) {
    double cuts = seconds_waited / fmin(PATIENCE_SECONDS, TEAM_PATIENCE_SECONDS / scheduler->size);
    return -1 - RANKS_TO_A_CUT * (int)fmin(cuts, 64 * MAX_SPLITS);
}

/* Lets nobody else in, and returns how many helpers are still inside. */
static unsigned close_split(Split *split) {
    unsigned count = OPEN - 1;
    return atomic_fetch_and_explicit(&split->helpers, count, memory_order_acq_rel) & count;
}

/* Runs tasks of the thread's current split. Returns whether there was any. */
static bool run_tasks(SplitThread *thread) {
    Split *split = thread->current;
    int end = atomic_load_explicit(&split->end, memory_order_relaxed);
    bool ran = false;
    bool rank_changed = thread == split->owner;
    while (!task_aborted(thread)) {
        int index = atomic_fetch_add_explicit(&split->next, 1, memory_order_relaxed);
        if (index >= end)
            break;
        bool may_cut = atomic_load_explicit(&split->likely_cuts, memory_order_relaxed) & bit(index);
        if (rank_changed || may_cut || index == end - 1)
            renew_offer(thread->scheduler, split->owner);
        ran = true;
        thread->current_task = index;
        if (split->task(thread->worker, split->context, index)) {
            atomic_store_explicit(&split->cut, true, memory_order_relaxed);
            if (close_split(split) > 0)
                alert_below(thread->scheduler, split);
            break;
        }
        if (may_cut)
            atomic_fetch_and_explicit(&split->likely_cuts, ~bit(index), memory_order_relaxed);
        rank_changed = may_cut;
    }
    return ran;
}

static bool try_to_join(Split *split) {
    unsigned helpers = atomic_load_explicit(&split->helpers, memory_order_relaxed);
    return (helpers & OPEN) &&
           atomic_compare_exchange_strong_explicit(&split->helpers, &helpers, helpers + 1,
                                                   memory_order_acquire, memory_order_relaxed);
}

static void leave_split(const Scheduler *scheduler, Split *split) {
    if (atomic_fetch_sub_explicit(&split->helpers, 1, memory_order_release) == 1)
        wake_sleepers(scheduler, &split->helpers);
}

/* Runs tasks of a split that the thread has joined. Returns whether there was any. */
static bool help_at(SplitThread *thread, Split *split) {
    Split *own = thread->current;
    _Atomic Bits *set = &split->helper_set[thread->number / 64];
    atomic_fetch_or_explicit(set, bit(thread->number % 64), memory_order_relaxed);
    thread->current = split;
    review_aborts(thread);
    bool ran = run_tasks(thread);
    atomic_fetch_and_explicit(set, ~bit(thread->number % 64), memory_order_relaxed);
    thread->current = own;
    review_aborts(thread);
    return ran;
}

/* Looks for work once, and does it. Returns whether there was any. */
static bool help_once(SplitThread *thread, double seconds_waited) {
    Split *own = thread->current;
    if (task_aborted(thread)) {
        if (own) /* the first alert may have missed a thread that was just coming */
            alert_below(thread->scheduler, own);
        return false;
    }
    int floor = rank_floor(thread->scheduler, seconds_waited);
    Split *split =
        own ? choose_below(thread->scheduler, own, floor) : choose_anywhere(thread, floor);
    if (!split || !try_to_join(split))
        return false;
    bool helped = lies_below(split, own) && help_at(thread, split);
    leave_split(thread->scheduler, split);
    return helped;
}

/* With more threads than CPUs, the searching ones may not run for a long time, so the idle ones
 * watch for a stop too. */
static bool notice_stop(SplitThread *thread) {
    Scheduler *scheduler = thread->scheduler;
    if (atomic_load_explicit(&scheduler->stopped, memory_order_relaxed))
        return true;
    bool due = scheduler->size > scheduler->cpus && scheduler->stop_is_due &&
               scheduler->stop_is_due(thread->worker);
    if (due)
        scheduler_stop(scheduler);
    return due;
}

/* Helps below the thread's own split until its helpers have left; with none, anywhere until the
 * search ends. Work from elsewhere could keep an owner away long after its node was ready. */
static void help_while_waiting(SplitThread *thread) {
    Scheduler *scheduler = thread->scheduler;
    Split *own = thread->current;
    atomic_uint *awaited = own ? &own->helpers : &scheduler->finished;
    unsigned end = own ? 0 : true;
    double longest_back_off = LONGEST_BACK_OFF_SECONDS_PER_THREAD * scheduler->size;
    double idle_since = clock_seconds();
    double next_look = 0;
    for (unsigned seen; (seen = atomic_load_explicit(awaited, memory_order_acquire)) != end;) {
        if (notice_stop(thread) && !own)
            break;
        double waited = clock_seconds() - idle_since;
        if (waited >= next_look) {
            if (help_once(thread, waited)) {
                thread->idle_seconds += waited;
                idle_since = clock_seconds();
                next_look = 0;
                continue;
            }
            next_look = waited + fmin(BACK_OFF * waited, longest_back_off);
        }
        pause_idle(waited, scheduler->size, scheduler->cpus, awaited, seen);
    }
    thread->idle_seconds += clock_seconds() - idle_since;
}

void scheduler_serve(SplitThread *thread) {
    help_while_waiting(thread);
}

void split_run(SplitThread *owner, SplitWork work) {
    int depth = atomic_load_explicit(&owner->split_count, memory_order_relaxed);
    Split *split = &owner->splits[depth];
    Split *outer = owner->current;
    int outer_task = owner->current_task;
    split->owner = owner;
    split->task = work.task;
    split->context = work.context;
    atomic_store_explicit(&split->parent, outer, memory_order_relaxed);
    atomic_store_explicit(&split->parent_task, outer_task, memory_order_relaxed);
    atomic_store_explicit(&split->likely_cuts, work.likely_cuts, memory_order_relaxed);
    atomic_store_explicit(&split->next, work.first, memory_order_relaxed);
    atomic_store_explicit(&split->end, work.end, memory_order_relaxed);
    atomic_store_explicit(&split->priority, work.priority, memory_order_relaxed);
    atomic_store_explicit(&split->cut, false, memory_order_relaxed);
    atomic_store_explicit(&split->helpers, OPEN, memory_order_release);
    atomic_store_explicit(&owner->split_count, depth + 1, memory_order_relaxed);

    owner->current = split;
    run_tasks(owner);
    bool awaits_helpers = close_split(split) > 0;
    if (atomic_load_explicit(&split->next, memory_order_relaxed) < work.end)
        renew_offer(owner->scheduler, owner);
    if (awaits_helpers) {
        review_aborts(owner);
        help_while_waiting(owner);
    }

    atomic_store_explicit(&owner->split_count, depth, memory_order_relaxed);
    owner->current = outer;
    owner->current_task = outer_task;
    /* A helper may have given up on an abort whose alert has not come here yet. */
    review_aborts(owner);
}
