/* The inside of an outflank_plan: which null-window searches one record needs next. It searches
 * nothing itself, so one process, many ranks or a simulation can do its jobs.
 * docs/long-solves.md works through an example. */
#ifndef OUTFLANK_JOBS_PLAN_H
#define OUTFLANK_JOBS_PLAN_H

#include "search/mtdf.h"
#include "tasks/jobs/graph.h"

/* Is this vertex's score above alpha, at this level? It becomes a job, or is divided among the
 * children. */
typedef struct Query {
    Vertex *vertex;
    int alpha;
    int level;
} Query;

/* A query that could be started now. */
typedef struct ReadyJob {
    Query query;
    Window window;         /* for a solver outside, which may be asked for more than one alpha */
    int speculation;       /* 0 if it is needed unless an estimate is wrong; more if only then */
    int affinity;          /* the worker that has worked nearest to it, or NOBODY */
    int untouched_empties; /* of the largest subtree around it that nobody has worked in; or 0 */
    int next_of_worker;    /* the next with the same affinity, or NOBODY */
    uint64_t checked_at;   /* the graph's count of changes, when it was last known to be needed */
    bool taken;
} ReadyJob;

/* A position whose score is wanted, as far as a window asks: the root, or one of its moves. */
typedef struct Target {
    Vertex *vertex;
    Window window;
    int level;    /* of the pass that it has reached */
    int estimate; /* from the pass before */
    Mtdf mtdf;
} Target;

/* What the plan knows of one worker. */
typedef struct Assignment {
    Query query;     /* it has no vertex while the worker is idle */
    int first_ready; /* with this worker's affinity, or NOBODY */
} Assignment;

/* The speed that the jobs so far have shown. */
typedef struct Pace {
    double nodes, seconds;
} Pace;

/* A smaller job is mostly overhead. Its time says more about page faults or a busy machine than
 * about its size, and dividing it would only make that worse. */
enum { SMALLEST_JOB_NODES = 20000 };

enum { NO_FRONTIER = -1 };

/* So many workers cannot be kept busy by one pass at a time. */
enum { OVERLAPS_FROM_WORKERS = 64 };

typedef struct outflank_plan {
    const outflank_solver *solver; /* for its evaluator only */
    outflank_plan_options options;
    outflank_request request;
    Record record;
    Graph graph; /* its status is the plan's */
    Vertex *root;
    Target targets[MAX_MOVES];
    int target_count;
    Vertex *move_wanted; /* where the result or its principal variation lacks a move, if anywhere */

    double job_nodes;    /* a query predicted to take more is divided */
    int max_speculation; /* a wrong guess crowds a table and delays real work */
    int frontier;        /* proofs of this many empties or fewer are left to others */

    ReadyJob *ready; /* in the order in which they were found */
    int *offers;     /* a heap of their indices, with the best for a stranger on top */
    int ready_count, ready_capacity, offer_count;
    bool is_cut_short;   /* the list, for being long enough */
    uint64_t review;     /* counts the full ones */
    uint64_t listings;   /* the vertices that it, and catching up since, have visited */
    uint64_t review_due; /* at this many nodes */
    uint64_t aim;        /* a digest of what the targets asked then */
    Assignment *workers;
    int running_count;
    uint64_t visits, jobs_assigned;

    Pace pace;
    double
        time_factor; /* of the time limits: it doubles while jobs overrun before they get going */
    double started;
    uint64_t nodes;                            /* of all jobs so far */
    double proof_nodes, predicted_proof_nodes; /* of the finished jobs that prove */
    outflank_result stored;                    /* by earlier runs */
    char error[MESSAGE_SIZE / 2];
} Plan;

Record record_of(const outflank_position *position, const outflank_request *request);

/* review.c. Lists the ready jobs afresh from what is known now. */
void plan_review(Plan *plan);

/* Adds the jobs that follow from what has changed, and visits no other part of the graph. False if
 * a review is due instead. */
bool plan_catch_up(Plan *plan);

/* offers.c. The ready jobs. */
void offers_clear(Plan *plan);
void offers_add(Plan *plan, ReadyJob ready);

/* Whether some chain of open queries leads from this one up to a target or a wanted move. */
bool plan_still_needs(Plan *plan, Query query);

/* Whether it still waits for a worker. */
bool ready_job_is_open(const Plan *plan, const ReadyJob *ready);

/* The open job that suits a worker best, or with NOBODY a stranger; null if there is none. */
ReadyJob *offers_choose(Plan *plan, int worker);

/* assign.c. */
outflank_job plan_job(const Plan *plan, Query query);

/* Gives an idle worker a ready job, and takes a busy one's back. */
outflank_job plan_start(Plan *plan, ReadyJob *ready, int worker);
Query plan_release(Plan *plan, int worker);
bool plan_has_job_for(const Plan *plan, int worker);

/* The first failure, if any. A new contradiction is put into words, naming the worker whose
 * reply showed it unless that is NOBODY, and the store is told. */
outflank_status plan_status(Plan *plan, int worker);

/* plan.c. As outflank_plan_progress, with the nodes of jobs that are not yet reported. */
outflank_progress plan_progress(Plan *plan, uint64_t running_nodes);

/* targets.c. Makes the root and the targets. False after a failure. */
bool targets_create(Plan *plan);

/* Schedules each target's next step of MTD(f), and after those the principal variation. */
void targets_schedule(Plan *plan);

/* A digest of the passes and alphas that the targets have reached. */
uint64_t targets_aim(const Plan *plan);

/* A prediction of the nodes still to be searched, those of running jobs included. */
double targets_nodes_left(Plan *plan);

/* What is known so far, without the cost. */
outflank_result targets_result(Plan *plan);

/* schedule.c. Adds the ready jobs that a query comes to. With `try_whole`, a table probably has the
 * answer already, so the query is divided only once it has overrun. */
void schedule(Plan *plan, Query query, int speculation, bool try_whole);

/* For a query that is proven above alpha, but by no known move: adds the jobs that find one. */
void schedule_move(Plan *plan, Query query);

/* Adds a vertex at the frontier as it is. */
void schedule_window(Plan *plan, Vertex *vertex, Window window);

/* Predicted nodes for the query as one job, and for what is still unproven of it. */
double predicted_nodes(const Plan *plan, Query query);
double unproven_nodes(Plan *plan, Vertex *vertex, int alpha);

/* run.c. As outflank_run_job on valid arguments. The callback's report has only nodes and seconds.
 */
outflank_status run_job_with_ticks(outflank_solver *solver, const outflank_job *job,
                                   outflank_progress_callback tick, void *user,
                                   outflank_job_result *result);

static inline bool target_decided_at(const Target *target, int level) {
    Bounds known = target->vertex->known.at[level];
    return window_decided(target->window, known.lower, known.upper);
}

static inline bool target_reached(const Target *target) {
    return target_decided_at(target, PROOF_LEVEL);
}

/* By an earlier run. */
static inline bool plan_was_finished(const Plan *plan) {
    return plan->stored.outcome != OUTFLANK_OUTCOME_STOPPED;
}

static inline bool overlaps_passes(const Plan *plan) {
    return plan->max_speculation == MOST_SPECULATION;
}

static inline bool at_frontier(const Plan *plan, const Vertex *vertex) {
    return board_empties(vertex->board) <= plan->frontier;
}

static inline Bits alpha_bit(int alpha) {
    return bit((alpha + MAX_SCORE) / 2);
}

/* At any level. */
static inline bool query_is_running(Query query) {
    return query.vertex->notes.running & alpha_bit(query.alpha);
}

static inline bool query_is_answered(Query query) {
    return vertex_side(query.vertex, query.alpha, query.level) != 0;
}

/* A walk over the graph counts up plan->visits first. True only the first time in that walk. */
static inline bool first_visit(const Plan *plan, Vertex *vertex) {
    bool first = vertex->notes.visit != plan->visits;
    vertex->notes.visit = plan->visits;
    return first;
}

#endif
