/* Sharing one search among threads, with no locks.
 *
 * A thread that has several tasks left at a node publishes them as a split, whether or not anyone
 * is idle, and works through them itself. A task can cut its split, which aborts all work below it.
 *
 * A task is speculative while an earlier one that may well cut is unfinished, in its own split or
 * in one above. Idle threads join the split whose next task has the fewest of those before it.
 * An owner that has run out of tasks helps below its own split until its helpers have left.
 *
 * Nothing that happens often concerns every thread. A cut alerts only the threads below it, and an
 * idle thread reads one word for each owner, its offer, before it looks at any split. */
#ifndef OUTFLANK_PARALLEL_SPLIT_H
#define OUTFLANK_PARALLEL_SPLIT_H

#include <stdatomic.h>
#include <stddef.h>

#include "base/bits.h"
#include "outflank/solve.h"

/* Each split on a thread's stack is deeper in the tree than the last, and a pass has no split. */
enum { MAX_SPLITS = 64 };

enum { MAX_PRIORITY = 64 };

/* Runs task `index` on the thread that `worker` belongs to. True cuts the split. */
typedef bool (*SplitTask)(void *worker, void *context, int index);

typedef struct SplitWork {
    SplitTask task;
    void *context;
    int first, end;   /* at most 64 */
    int priority;     /* up to MAX_PRIORITY; decides among equally speculative splits */
    Bits likely_cuts; /* the tasks that may well cut */
} SplitWork;

typedef struct Scheduler Scheduler;
typedef struct SplitThread SplitThread;

/* Splits are reused but never freed during a search, so anyone may look at the atomic fields.
 * The others may be read only after joining. */
typedef struct Split {
    /* Read by all the threads below, and seldom written. */
    _Atomic(struct Split *) parent;
    atomic_int parent_task, priority;
    _Atomic Bits likely_cuts; /* those still unfinished; only a hint */
    atomic_bool cut;
    SplitThread *owner;
    SplitTask task;
    void *context;

    /* Written for every task. */
    _Alignas(CACHE_LINE) atomic_uint helpers; /* an "open" bit, and how many are inside */
    atomic_int next, end;

    /* Who the helpers are; only a hint. */
    _Alignas(CACHE_LINE) _Atomic Bits helper_set[OUTFLANK_MAX_THREADS / 64];
} Split;

/* One thread as the scheduler sees it: the splits that it owns, and the task that it is in. */
struct SplitThread {
    /* Its own. */
    Scheduler *scheduler;
    void *worker;
    Split *current; /* whose task is running; null at the top */
    int current_task;
    bool aborted;
    double idle_seconds;
    const uint16_t *neighbours; /* the threads, nearest first; null if unknown */

    /* Polled at every node, and set by others: there may be a new reason to abort. */
    _Alignas(CACHE_LINE) atomic_bool alerted;

    /* Read by those who look for work. */
    _Alignas(CACHE_LINE) atomic_int split_count;
    atomic_int offer; /* a copy, so that an offer that stays the same costs no shared line */
    int number;       /* in the scheduler */
    Split splits[MAX_SPLITS];
};

struct Scheduler {
    SplitThread **threads;
    int size;
    int cpus;
    bool (*stop_is_due)(const void *worker); /* idle threads ask; may be null */
    atomic_bool stopped, paused;
    atomic_uint finished; /* a word that idle threads can sleep on */

    /* The rank of each thread's best split; only a hint. Threads that are placed side by side
     * share a line. */
    _Alignas(CACHE_LINE) atomic_int offers[OUTFLANK_MAX_THREADS];
};

_Static_assert(offsetof(Split, helpers) == CACHE_LINE, "a step up the chain reads one line");
_Static_assert(offsetof(Split, helper_set) == 2 * CACHE_LINE, "taking a task writes one line");
_Static_assert(offsetof(SplitThread, alerted) == CACHE_LINE &&
                   offsetof(SplitThread, split_count) == 2 * CACHE_LINE,
               "only an alert takes away the line that a thread polls");
_Static_assert(offsetof(Scheduler, offers) == CACHE_LINE, "no offer disturbs the flags");

/* Readies the first `size` threads for a search. No thread may be running. */
void scheduler_begin(Scheduler *scheduler, int size);

/* Aborts all work until the next scheduler_begin. Any thread may call it. */
void scheduler_stop(Scheduler *scheduler);

/* The leader may abort all work until it resumes. It resumes only from outside any split, where no
 * thread is in a task. */
void scheduler_pause(Scheduler *scheduler);
void scheduler_resume(SplitThread *leader);

/* Every thread but the one that leads the search calls scheduler_serve, which returns when the
 * leader has called scheduler_finish, or after a stop. */
void scheduler_serve(SplitThread *thread);
void scheduler_finish(Scheduler *scheduler);

/* Returns when no thread is in any task. Every task has then run to its end, unless one cut the
 * split or task_aborted is now true. */
void split_run(SplitThread *owner, SplitWork work);

/* Works out afresh whether a stop, a pause or a cut above aborts the thread's task. */
void review_aborts(SplitThread *thread);

/* Whether the running task has become useless. Once true, it stays so until that task returns,
 * so a caller that sees false after a search knows that the whole search was sound. */
ALWAYS_INLINE bool task_aborted(SplitThread *thread) {
    if (UNLIKELY(atomic_load_explicit(&thread->alerted, memory_order_relaxed)))
        review_aborts(thread);
    return thread->aborted;
}

#endif
