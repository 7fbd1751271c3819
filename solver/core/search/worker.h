/* One thread's share of a search.
 *
 * Every search is a null-window one. Scores are even and `alpha` is always odd, so the question is
 * "is the score above alpha?", and a child is asked the same about -alpha. An answer above alpha
 * is a lower bound, and one below it an upper bound. */
#ifndef OUTFLANK_SEARCH_WORKER_H
#define OUTFLANK_SEARCH_WORKER_H

#include "base/clock.h"
#include "order/weights.h"
#include "parallel/split.h"
#include "search/statistics.h"
#include "search/tuning.h"
#include "table/cache.h"
#include "table/estimates.h"

/* What ends a search early, and whom to tell that it is going on. */
typedef struct Watch {
    const atomic_bool *cancelled[2]; /* the solver's flag, and its parent's */
    double deadline;                 /* by clock_seconds; 0 for none */
    void (*tick)(void *context);     /* set only for a worker on the caller's own thread */
    void *context;
} Watch;

static inline bool watch_says_stop(const Watch *watch) {
    bool stop = watch->deadline > 0 && clock_seconds() >= watch->deadline;
    for (int i = 0; i < 2; i++)
        stop |= watch->cancelled[i] && atomic_load(watch->cancelled[i]);
    return stop;
}

/* The limits of the current question. At either, all threads give it up. Only the leader has any.
 */
typedef struct Budget {
    uint64_t work;   /* by worker_work; 0 for no limit */
    double deadline; /* by clock_seconds; 0 for none */
} Budget;

typedef struct Worker {
    uint64_t nodes, evaluations;
    int root_empties; /* the moves of a node this large are counted in `root_moves` */
    const Weights *weights;
    Tuning tuning;
    Table table; /* this thread's views of the shared tables */
    EstimateTable estimates;
    Watch watch;
    uint64_t next_check; /* the node count at which to consult the watch */
    double next_tick;
    _Atomic uint64_t published_nodes; /* for other threads; a little behind */
    atomic_int root_moves;            /* that this thread has searched, for progress reports */
    Budget budget;
    bool met_contradiction;
    SplitThread thread;
    Cache small_cache, large_cache; /* for shallow.c, and for the nodes from there to the table */
    Statistics statistics;
} Worker;

/* The best score found at a node, and its move. */
typedef struct ScoredMove {
    int score;
    int move;
} ScoredMove;

/* Runs about every thousand nodes: publishes the count, ticks, and stops the search if it is time.
 */
void worker_check_watch(Worker *worker);

/* A measure of time that is the same on every machine: nodes, with an evaluation counted as
 * several. */
static inline uint64_t worker_work(const Worker *worker) {
    enum { NODES_TO_AN_EVALUATION = 12 };
    return worker->nodes + NODES_TO_AN_EVALUATION * worker->evaluations;
}

static inline void worker_keep_budget(Worker *worker) {
    Budget budget = worker->budget;
    if ((budget.work > 0 && worker_work(worker) >= budget.work) ||
        (budget.deadline > 0 && clock_seconds() >= budget.deadline))
        scheduler_pause(worker->thread.scheduler);
}

/* Grows the tables and looks at the budget. Every check of the watch does this. */
static inline void worker_keep_house(Worker *worker) {
    table_grow(&worker->table);
    table_grow(&worker->estimates.unproven);
    worker_keep_budget(worker);
}

/* Only a bug or faulty memory can make two proofs disagree, so nothing can be trusted after it. */
static inline void worker_report_contradiction(Worker *worker) {
    worker->met_contradiction = true;
    scheduler_stop(worker->thread.scheduler);
}

/* When this is true, scores mean nothing and must be neither used nor stored. */
ALWAYS_INLINE bool worker_aborted(Worker *worker) {
    return task_aborted(&worker->thread);
}

ALWAYS_INLINE bool worker_poll(Worker *worker) {
    if (UNLIKELY(worker->nodes >= worker->next_check))
        worker_check_watch(worker);
    return worker_aborted(worker);
}

ALWAYS_INLINE void tally(Worker *worker, int empties, Counter counter, uint64_t amount) {
    if (OUTFLANK_STATISTICS)
        worker->statistics.by_empties[empties][counter] += amount;
}

ALWAYS_INLINE void tally_cutoff(Worker *worker, int empties, bool on_first_move) {
    tally(worker, empties, COUNT_CUTOFFS, 1);
    tally(worker, empties, COUNT_FIRST_MOVE_CUTOFFS, on_first_move);
}

/* A point to count statistics from. */
typedef struct Mark {
    uint64_t nodes;
    double seconds;
} Mark;

ALWAYS_INLINE Mark mark_now(const Worker *worker) {
    return (Mark){worker->nodes, OUTFLANK_STATISTICS ? clock_seconds() : 0};
}

ALWAYS_INLINE void tally_pass(Worker *worker, outflank_pass pass, Mark start) {
    if (OUTFLANK_STATISTICS) {
        worker->statistics.pass_nodes[pass] += worker->nodes - start.nodes;
        worker->statistics.pass_seconds[pass] += clock_seconds() - start.seconds;
    }
}

ALWAYS_INLINE void tally_subtree(Worker *worker, int empties, Mark start) {
    tally(worker, empties, COUNT_NODES_BELOW, worker->nodes - start.nodes);
    if (OUTFLANK_STATISTICS)
        worker->statistics.seconds_below[empties] += clock_seconds() - start.seconds;
}

#endif
