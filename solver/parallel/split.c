#include "parallel/split.h"

#include <limits.h>

#include "base/clock.h"
#include "parallel/pause.h"

enum { OPEN = 1 << 30 };

/* For each doubt, an idle member waits this long for better work to turn up. */
#define PATIENCE_SECONDS 10e-6

void crew_begin(Crew *crew, int size) {
    crew->size = size;
    atomic_store_explicit(&crew->stopped, false, memory_order_relaxed);
    atomic_store_explicit(&crew->finished, false, memory_order_relaxed);
    for (int i = 0; i < size; i++) {
        crew->members[i]->aborted = false;
        crew->members[i]->idle_seconds = 0;
        crew->members[i]->neighbours = NULL;
    }
}

static void raise_alarm(Crew *crew) {
    atomic_fetch_add_explicit(&crew->alarms, 1, memory_order_release);
}

void crew_stop(Crew *crew) {
    atomic_store_explicit(&crew->stopped, true, memory_order_relaxed);
    raise_alarm(crew);
}

/* Only members that share a CPU sleep long enough to be worth a system call. */
static void wake_sleepers(const Crew *crew, atomic_uint *word) {
    if (crew->size > crew->cpus)
        pause_wake(word);
}

void crew_finish(Crew *crew) {
    atomic_store_explicit(&crew->finished, true, memory_order_relaxed);
    wake_sleepers(crew, &crew->finished);
}

static Split *parent_of(Split *split) {
    return atomic_load_explicit(&split->parent, memory_order_relaxed);
}

/* The splits above a running task are all alive, since each waits for its helpers. */
void member_review(Member *member) {
    member->alarms_seen = atomic_load_explicit(&member->crew->alarms, memory_order_acquire);
    bool aborted = atomic_load_explicit(&member->crew->stopped, memory_order_relaxed);
    for (Split *split = member->current; split && !aborted; split = parent_of(split))
        aborted = atomic_load_explicit(&split->cut, memory_order_relaxed);
    member->aborted = aborted;
}

/* Lets nobody else in, and returns how many helpers are still inside. */
static unsigned close_split(Split *split) {
    unsigned helpers = OPEN - 1;
    return atomic_fetch_and_explicit(&split->attendance, helpers, memory_order_acq_rel) & helpers;
}

/* Returns whether there was any to run. */
static bool run_tasks(Member *member, Split *split) {
    Split *outer = member->current;
    int outer_task = member->current_task;
    member->current = split;
    member_review(member);
    int end = atomic_load_explicit(&split->end, memory_order_relaxed);
    bool ran = false;
    while (!member_aborted(member)) {
        int index = atomic_fetch_add_explicit(&split->next, 1, memory_order_relaxed);
        if (index >= end)
            break;
        ran = true;
        member->current_task = index;
        if (split->task(member->worker, split->context, index)) {
            atomic_store_explicit(&split->cut, true, memory_order_relaxed);
            if (close_split(split) > 0)
                raise_alarm(member->crew);
            break;
        }
        if (atomic_load_explicit(&split->hopes, memory_order_relaxed) & bit(index))
            atomic_fetch_and_explicit(&split->hopes, ~bit(index), memory_order_relaxed);
    }
    member->current = outer;
    member->current_task = outer_task;
    return ran;
}

/* Until `split` is joined its chain may change underfoot, hence the limit on the walk. */
static bool lies_below(Split *split, const Split *ancestor) {
    for (int level = 0; split && level < MAX_SPLITS; level++, split = parent_of(split))
        if (split == ancestor)
            return true;
    return !ancestor;
}

static bool has_tasks(Split *split) {
    return (atomic_load_explicit(&split->attendance, memory_order_relaxed) & OPEN) &&
           atomic_load_explicit(&split->next, memory_order_relaxed) <
               atomic_load_explicit(&split->end, memory_order_relaxed);
}

static int count_doubts(Split *split) {
    int doubts = 0;
    int task = atomic_load_explicit(&split->next, memory_order_relaxed);
    for (int level = 0; split && level < MAX_SPLITS; level++, split = parent_of(split)) {
        Bits earlier = bit(task & 63) - 1;
        doubts += count_bits(atomic_load_explicit(&split->hopes, memory_order_relaxed) & earlier);
        task = atomic_load_explicit(&split->parent_task, memory_order_relaxed);
    }
    return doubts;
}

/* Among equally appealing splits, that of the nearest owner. */
static Split *choose_split(const Member *seeker, const Split *ancestor) {
    const Crew *crew = seeker->crew;
    Split *best = NULL;
    int best_appeal = INT_MIN;
    for (int i = 0; i < crew->size; i++) {
        Member *owner = crew->members[seeker->neighbours ? seeker->neighbours[i] : i];
        int count =
            owner == seeker ? 0 : atomic_load_explicit(&owner->split_count, memory_order_relaxed);
        for (Split *split = owner->splits; split < owner->splits + count; split++) {
            int appeal = atomic_load_explicit(&split->appeal, memory_order_relaxed);
            if (appeal <= best_appeal || !has_tasks(split))
                continue;
            appeal -= (MAX_APPEAL + 1) * count_doubts(split);
            if (appeal > best_appeal && lies_below(split, ancestor)) {
                best = split;
                best_appeal = appeal;
            }
        }
    }
    return best;
}

static bool worth_joining(Split *split, double seconds_waited) {
    return seconds_waited >= PATIENCE_SECONDS * count_doubts(split);
}

static bool try_to_join(Split *split) {
    unsigned attendance = atomic_load_explicit(&split->attendance, memory_order_relaxed);
    return (attendance & OPEN) &&
           atomic_compare_exchange_strong_explicit(&split->attendance, &attendance, attendance + 1,
                                                   memory_order_acquire, memory_order_relaxed);
}

static void leave_split(const Crew *crew, Split *split) {
    if (atomic_fetch_sub_explicit(&split->attendance, 1, memory_order_release) == 1)
        wake_sleepers(crew, &split->attendance);
}

/* With more threads than CPUs, those who are searching may not get to look for a long time. */
static bool notice_stop(Member *member) {
    Crew *crew = member->crew;
    if (atomic_load_explicit(&crew->stopped, memory_order_relaxed))
        return true;
    bool due = crew->size > crew->cpus && crew->stop_is_due && crew->stop_is_due(member->worker);
    if (due)
        crew_stop(crew);
    return due;
}

/* Helps below `own` until its helpers have left; with no split, anywhere until the search ends.
 * Work from elsewhere could keep an owner away long after its own node was ready. */
static void help_while_waiting(Member *member, Split *own) {
    double idle_since = clock_seconds();
    atomic_uint *awaited = own ? &own->attendance : &member->crew->finished;
    unsigned end = own ? 0 : true;
    for (unsigned seen; (seen = atomic_load_explicit(awaited, memory_order_acquire)) != end;) {
        /* After a stop, looking for work would only take CPUs from those who are returning. */
        bool stopped = notice_stop(member);
        if (stopped && !own)
            break;
        Split *split = stopped ? NULL : choose_split(member, own);
        double now = clock_seconds();
        bool helped = false;
        if (split && worth_joining(split, now - idle_since) && try_to_join(split)) {
            helped = lies_below(split, own) && run_tasks(member, split);
            leave_split(member->crew, split);
        }
        if (helped) {
            member->idle_seconds += now - idle_since;
            idle_since = clock_seconds();
        } else {
            pause_idle(now - idle_since, member->crew->size, member->crew->cpus, awaited, seen);
        }
    }
    member->idle_seconds += clock_seconds() - idle_since;
}

void crew_serve(Member *member) {
    help_while_waiting(member, NULL);
}

void split_run(Member *owner, SplitWork work) {
    int level = atomic_load_explicit(&owner->split_count, memory_order_relaxed);
    Split *split = &owner->splits[level];
    split->task = work.task;
    split->context = work.context;
    atomic_store_explicit(&split->parent, owner->current, memory_order_relaxed);
    atomic_store_explicit(&split->parent_task, owner->current_task, memory_order_relaxed);
    atomic_store_explicit(&split->hopes, work.hopes, memory_order_relaxed);
    atomic_store_explicit(&split->next, work.first, memory_order_relaxed);
    atomic_store_explicit(&split->end, work.end, memory_order_relaxed);
    atomic_store_explicit(&split->appeal, work.appeal, memory_order_relaxed);
    atomic_store_explicit(&split->cut, false, memory_order_relaxed);
    atomic_store_explicit(&split->attendance, OPEN, memory_order_release);
    atomic_store_explicit(&owner->split_count, level + 1, memory_order_relaxed);

    run_tasks(owner, split);

    if (close_split(split) > 0)
        help_while_waiting(owner, split);
    atomic_store_explicit(&owner->split_count, level, memory_order_relaxed);
    /* A helper may have given up on an abort whose alarm has not been raised yet. */
    member_review(owner);
}
