/* Sharing one search among threads, with no locks.
 *
 * A member that has several tasks left at a node publishes them as a split, whether or not anyone
 * is idle, and works through them itself. A task can cut its split, which aborts all work below it.
 * Idle members join the open split whose next task is least in doubt: it has the fewest unfinished
 * tasks before it, here and in the splits above, that may well cut. An owner that has run out of
 * tasks helps below its own split until its helpers have left. */
#ifndef OUTFLANK_PARALLEL_SPLIT_H
#define OUTFLANK_PARALLEL_SPLIT_H

#include <stdatomic.h>

#include "base/bits.h"

/* Each level of a member's stack is deeper in the tree than the last, and a pass has no split. */
enum { MAX_SPLITS = 64 };

enum { MAX_APPEAL = 64 };

/* Runs task `index` on the thread that `worker` belongs to. True cuts the split. */
typedef bool (*SplitTask)(void *worker, void *context, int index);

typedef struct SplitWork {
    SplitTask task;
    void *context;
    int first, end; /* at most 64 */
    int appeal; /* up to MAX_APPEAL; of equally doubtful splits, idle members take the highest */
    Bits hopes; /* the tasks that may well cut */
} SplitWork;

/* Splits are reused but never freed during a search, so anyone may look at the atomic fields.
 * The others may be read only after joining. */
typedef struct Split {
    _Alignas(CACHE_LINE) atomic_uint attendance; /* an "open" bit, and the helpers inside */
    atomic_int next, end, appeal;
    atomic_bool cut;
    _Atomic Bits hopes; /* those still unfinished; only a hint */
    _Atomic(struct Split *) parent;
    atomic_int parent_task;
    SplitTask task;
    void *context;
} Split;

typedef struct Crew Crew;

typedef struct Member {
    Crew *crew;
    void *worker;
    Split *current; /* whose task is running; null at the top */
    int current_task;
    uint64_t alarms_seen;
    bool aborted;
    double idle_seconds;
    const uint16_t *neighbours; /* the crew, nearest first; null if unknown */
    _Alignas(CACHE_LINE) atomic_int split_count;
    Split splits[MAX_SPLITS];
} Member;

struct Crew {
    Member **members;
    int size;
    int cpus;
    bool (*stop_is_due)(const void *worker); /* idle members ask; may be null */
    atomic_bool stopped;
    atomic_uint finished; /* a word that idle members can sleep on */
    /* Counts cuts and stops, so that members walk their chain of splits only when it moves. */
    _Alignas(CACHE_LINE) _Atomic uint64_t alarms;
};

/* Readies the first `size` members for a search. No member may be running. */
void crew_begin(Crew *crew, int size);

/* Aborts all work until the next crew_begin. Any thread may call it. */
void crew_stop(Crew *crew);

/* Every member but the one that leads the search calls crew_serve, which returns when the
 * leader has called crew_finish, or after a stop. */
void crew_serve(Member *member);
void crew_finish(Crew *crew);

/* Returns when no thread is in any task. Every task has then run to its end, unless one cut the
 * split or member_aborted is now true. */
void split_run(Member *owner, SplitWork work);

void member_review(Member *member);

/* Whether the running task has become useless. Once true, it stays so until that task returns,
 * so a caller that sees false after a search knows that the whole search was sound. */
ALWAYS_INLINE bool member_aborted(Member *member) {
    if (UNLIKELY(atomic_load_explicit(&member->crew->alarms, memory_order_relaxed) !=
                 member->alarms_seen))
        member_review(member);
    return member->aborted;
}

#endif
