/* Sharing one search among threads, with no locks.
 *
 * A thread that has several tasks left at a node publishes them as a split, whether or not anyone
 * is idle, and works through them itself. A task can cut its split, which aborts all work below it.
 *
 * A task is speculative while an earlier one that may well cut is unfinished, in its own split or
 * in one above. Idle threads join the split whose next task has the fewest of those before it.
 * An owner that has run out of tasks helps below its own split until its helpers have left. */
#ifndef OUTFLANK_PARALLEL_SPLIT_H
#define OUTFLANK_PARALLEL_SPLIT_H

#include <stdatomic.h>

#include "base/bits.h"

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

/* Splits are reused but never freed during a search, so anyone may look at the atomic fields.
 * The others may be read only after joining. */
typedef struct Split {
    _Alignas(CACHE_LINE) atomic_uint helpers; /* an "open" bit, and the helpers inside */
    atomic_int next, end, priority;
    atomic_bool cut;
    _Atomic Bits likely_cuts; /* those still unfinished; only a hint */
    _Atomic(struct Split *) parent;
    atomic_int parent_task;
    SplitTask task;
    void *context;
} Split;

typedef struct Scheduler Scheduler;

/* One thread as the scheduler sees it: the splits that it owns, and the task that it is in. */
typedef struct SplitThread {
    Scheduler *scheduler;
    void *worker;
    Split *current; /* whose task is running; null at the top */
    int current_task;
    uint64_t generation_seen;
    bool aborted;
    double idle_seconds;
    const uint16_t *neighbours; /* the threads, nearest first; null if unknown */
    _Alignas(CACHE_LINE) atomic_int split_count;
    Split splits[MAX_SPLITS];
} SplitThread;

struct Scheduler {
    SplitThread **threads;
    int size;
    int cpus;
    bool (*stop_is_due)(const void *worker); /* idle threads ask; may be null */
    atomic_bool stopped, paused;
    atomic_uint finished; /* a word that idle threads can sleep on */
    /* Counts cuts and stops, so that threads walk their chain of splits only when it moves. */
    _Alignas(CACHE_LINE) _Atomic uint64_t abort_generation;
};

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
    if (UNLIKELY(atomic_load_explicit(&thread->scheduler->abort_generation, memory_order_relaxed) !=
                 thread->generation_seen))
        review_aborts(thread);
    return thread->aborted;
}

#endif
