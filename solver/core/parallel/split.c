#include "parallel/split.h"

#include <limits.h>

#include "base/clock.h"
#include "parallel/pause.h"

enum { OPEN = 1 << 30 };

/* Before it takes a speculative task, an idle thread waits this long for better work, for each
 * likely cutoff ahead of that task. */
#define PATIENCE_SECONDS 10e-6

void scheduler_begin(Scheduler *scheduler, int size) {
    scheduler->size = size;
    atomic_store_explicit(&scheduler->stopped, false, memory_order_relaxed);
    atomic_store_explicit(&scheduler->paused, false, memory_order_relaxed);
    atomic_store_explicit(&scheduler->finished, false, memory_order_relaxed);
    for (int i = 0; i < size; i++) {
        scheduler->threads[i]->aborted = false;
        scheduler->threads[i]->idle_seconds = 0;
        scheduler->threads[i]->neighbours = NULL;
    }
}

static void announce_abort(Scheduler *scheduler) {
    atomic_fetch_add_explicit(&scheduler->abort_generation, 1, memory_order_release);
}

void scheduler_stop(Scheduler *scheduler) {
    atomic_store_explicit(&scheduler->stopped, true, memory_order_relaxed);
    announce_abort(scheduler);
}

void scheduler_pause(Scheduler *scheduler) {
    if (!atomic_exchange_explicit(&scheduler->paused, true, memory_order_relaxed))
        announce_abort(scheduler);
}

void scheduler_resume(SplitThread *leader) {
    atomic_store_explicit(&leader->scheduler->paused, false, memory_order_relaxed);
    review_aborts(leader);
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
    thread->generation_seen =
        atomic_load_explicit(&thread->scheduler->abort_generation, memory_order_acquire);
    bool aborted = atomic_load_explicit(&thread->scheduler->stopped, memory_order_relaxed) ||
                   atomic_load_explicit(&thread->scheduler->paused, memory_order_relaxed);
    for (Split *split = thread->current; split && !aborted; split = parent_of(split))
        aborted = atomic_load_explicit(&split->cut, memory_order_relaxed);
    thread->aborted = aborted;
}

/* Lets nobody else in, and returns how many helpers are still inside. */
static unsigned close_split(Split *split) {
    unsigned count = OPEN - 1;
    return atomic_fetch_and_explicit(&split->helpers, count, memory_order_acq_rel) & count;
}

/* Returns whether there was any to run. */
static bool run_tasks(SplitThread *thread, Split *split) {
    Split *outer = thread->current;
    int outer_task = thread->current_task;
    thread->current = split;
    review_aborts(thread);
    int end = atomic_load_explicit(&split->end, memory_order_relaxed);
    bool ran = false;
    while (!task_aborted(thread)) {
        int index = atomic_fetch_add_explicit(&split->next, 1, memory_order_relaxed);
        if (index >= end)
            break;
        ran = true;
        thread->current_task = index;
        if (split->task(thread->worker, split->context, index)) {
            atomic_store_explicit(&split->cut, true, memory_order_relaxed);
            if (close_split(split) > 0)
                announce_abort(thread->scheduler);
            break;
        }
        if (atomic_load_explicit(&split->likely_cuts, memory_order_relaxed) & bit(index))
            atomic_fetch_and_explicit(&split->likely_cuts, ~bit(index), memory_order_relaxed);
    }
    thread->current = outer;
    thread->current_task = outer_task;
    return ran;
}

/* The chain of a split that is not joined may be changing, hence the limit on the walk. */
static bool lies_below(Split *split, const Split *ancestor) {
    for (int depth = 0; split && depth < MAX_SPLITS; depth++, split = parent_of(split))
        if (split == ancestor)
            return true;
    return !ancestor;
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

/* The best split to join: the least speculative, then by priority, then by the nearest owner. */
static Split *choose_split(const SplitThread *seeker, const Split *ancestor) {
    const Scheduler *scheduler = seeker->scheduler;
    Split *best = NULL;
    int best_priority = INT_MIN;
    for (int i = 0; i < scheduler->size; i++) {
        SplitThread *owner = scheduler->threads[seeker->neighbours ? seeker->neighbours[i] : i];
        int count =
            owner == seeker ? 0 : atomic_load_explicit(&owner->split_count, memory_order_relaxed);
        for (Split *split = owner->splits; split < owner->splits + count; split++) {
            int priority = atomic_load_explicit(&split->priority, memory_order_relaxed);
            if (priority <= best_priority || !has_tasks(split))
                continue;
            priority -= (MAX_PRIORITY + 1) * cuts_ahead(split);
            if (priority > best_priority && lies_below(split, ancestor)) {
                best = split;
                best_priority = priority;
            }
        }
    }
    return best;
}

static bool worth_joining(Split *split, double seconds_waited) {
    return seconds_waited >= PATIENCE_SECONDS * cuts_ahead(split);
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

/* Helps below `own` until its helpers have left; with no split, anywhere until the search ends.
 * Work from elsewhere could keep an owner away long after its own node was ready. */
static void help_while_waiting(SplitThread *thread, Split *own) {
    double idle_since = clock_seconds();
    atomic_uint *awaited = own ? &own->helpers : &thread->scheduler->finished;
    unsigned end = own ? 0 : true;
    for (unsigned seen; (seen = atomic_load_explicit(awaited, memory_order_acquire)) != end;) {
        /* After a stop, looking for work would only take CPUs from those who are returning. */
        bool stopped = notice_stop(thread);
        if (stopped && !own)
            break;
        Split *split = stopped ? NULL : choose_split(thread, own);
        double now = clock_seconds();
        bool helped = false;
        if (split && worth_joining(split, now - idle_since) && try_to_join(split)) {
            helped = lies_below(split, own) && run_tasks(thread, split);
            leave_split(thread->scheduler, split);
        }
        if (helped) {
            thread->idle_seconds += now - idle_since;
            idle_since = clock_seconds();
        } else {
            pause_idle(now - idle_since, thread->scheduler->size, thread->scheduler->cpus, awaited,
                       seen);
        }
    }
    thread->idle_seconds += clock_seconds() - idle_since;
}

void scheduler_serve(SplitThread *thread) {
    help_while_waiting(thread, NULL);
}

void split_run(SplitThread *owner, SplitWork work) {
    int depth = atomic_load_explicit(&owner->split_count, memory_order_relaxed);
    Split *split = &owner->splits[depth];
    split->task = work.task;
    split->context = work.context;
    atomic_store_explicit(&split->parent, owner->current, memory_order_relaxed);
    atomic_store_explicit(&split->parent_task, owner->current_task, memory_order_relaxed);
    atomic_store_explicit(&split->likely_cuts, work.likely_cuts, memory_order_relaxed);
    atomic_store_explicit(&split->next, work.first, memory_order_relaxed);
    atomic_store_explicit(&split->end, work.end, memory_order_relaxed);
    atomic_store_explicit(&split->priority, work.priority, memory_order_relaxed);
    atomic_store_explicit(&split->cut, false, memory_order_relaxed);
    atomic_store_explicit(&split->helpers, OPEN, memory_order_release);
    atomic_store_explicit(&owner->split_count, depth + 1, memory_order_relaxed);

    run_tasks(owner, split);

    if (close_split(split) > 0)
        help_while_waiting(owner, split);
    atomic_store_explicit(&owner->split_count, depth, memory_order_relaxed);
    /* A helper may have given up on an abort that has not been announced yet. */
    review_aborts(owner);
}
