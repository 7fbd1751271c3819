/* The plan for one record: which questions to ask next, and the result so far. It searches nothing
 * itself, so one process, many ranks or a simulation can do its jobs:
 *
 *     while (plan_review(plan) > 0) {
 *         Job job = plan_assign(plan, plan_choose(plan, worker).index, worker);
 *         ... survey_ask ...
 *         plan_report(plan, job, &finding, overran);
 *     }
 *
 * plan_work is that loop for one solver. One thread may use a plan at a time. */
#ifndef OUTFLANK_PLAN_PLAN_H
#define OUTFLANK_PLAN_PLAN_H

#include "plan/graph.h"
#include "plan/progress.h"

typedef struct Job {
    Vertex *vertex;
    int alpha;
    int level;
} Job;

/* How far and when idle ranks speculate. A wrong guess crowds a table and delays real work. */
enum { USEFUL_DOUBT = 1 };

static inline bool may_speculate(int idle_workers, int workers) {
    return 2 * idle_workers >= workers;
}

/* A job that could be started now. */
typedef struct Opening {
    Job job;
    double nodes; /* predicted */
    int doubt;    /* 0 if it is needed unless a guess is wrong; more if it is speculative */
    int home;     /* the worker that has worked nearest to it, or NOBODY */
    int claim;    /* the empties of the largest untouched subtree that it lies in; 0 if none */
} Opening;

/* A position whose score is wanted, as far as a window asks. */
typedef struct Aim {
    Vertex *vertex;
    int window_lower, window_upper;
    int level;    /* of the pass that it has reached */
    int estimate; /* from the pass before */
} Aim;

typedef struct Plan {
    const outflank_solver *solver; /* for its evaluator only */
    Graph graph;
    Vertex *root;
    uint32_t flags; /* of the request */

    /* The driver may change these at any time. */
    double grain;  /* a question predicted to take more nodes than this is split */
    int workers;   /* how many may ask for jobs */
    int max_doubt; /* how far to speculate */

    Aim *aims; /* the root, or each of its moves; then those of plan_pose */
    int aim_count, root_aim_count;
    Vertex *line_end; /* where the next move of the line is wanted, if anywhere */
    Opening *openings;
    int opening_count, opening_capacity;
    Job *running;
    int running_count, running_capacity;
    uint64_t visits;
    double stretch; /* of the time limits: it doubles while jobs overrun before they get going */

    uint64_t nodes;                            /* of all jobs so far */
    double proof_nodes, predicted_proof_nodes; /* of the finished jobs that prove */
} Plan;

/* Of the request it takes the window, OUTFLANK_ALL_MOVES and OUTFLANK_NO_PV. */
Plan *plan_create(const outflank_solver *solver, Board board, const outflank_request *request);
void plan_destroy(Plan *plan);

/* Also asks for a proof of which side of alpha a vertex lies on. Once the plan is done,
 * vertex_proven says which, and has the move if it is above. */
void plan_pose(Plan *plan, Vertex *vertex, int alpha);

/* Plans afresh from what is known now, and returns the number of openings. The plan is done when
 * there are none and no useful job is running. */
int plan_review(Plan *plan);

typedef struct Pick {
    int index; /* of an opening; -1 if none is left */
    bool own;  /* it is needed, and lies where this worker has worked */
    int doubt;
} Pick;

/* The opening that suits a worker best. */
Pick plan_choose(const Plan *plan, int worker);
Job plan_assign(Plan *plan, int opening, int worker);

/* Ends a job. One that stopped because it `overran` will be split, unless it had hardly begun. */
void plan_report(Plan *plan, Job job, const Finding *finding, bool overran);

/* Whether a running job's answer could still matter. */
bool plan_needs(Plan *plan, Job job);

/* What is known so far, in all fields but the times. It is complete once the plan is done. */
void plan_result(Plan *plan, outflank_result *result);

/* A prediction of the nodes still to be searched, those of running jobs included. */
double plan_nodes_left(Plan *plan);

/* `running_nodes` are those of the jobs not yet reported, and `seconds` the time that all took. */
outflank_progress plan_progress(Plan *plan, uint64_t running_nodes, double seconds);

static inline Question job_question(Job job) {
    return (Question){job.vertex->board, job.alpha, job.level};
}

/* How plan_work runs. */
typedef struct Shift {
    double job_seconds; /* jobs are sized to this, and split when they overrun it */
    double time_limit;  /* for them all; 0: none */
    bool keep_table;    /* whether the first job may use what the table holds */

    /* Each may be null. `tick` comes about ten times a second with the running job's nodes.
     * `after_job` returns whether to go on. */
    void (*tick)(Plan *plan, uint64_t job_nodes, void *user);
    bool (*after_job)(Plan *plan, Job job, const Finding *finding, void *user);
    void *user;
} Shift;

/* Does the jobs one after another, each on all the solver's threads. OUTFLANK_STOPPED if the time
 * limit, a cancel or `after_job` ended it first. It may be called again, as after plan_pose. */
outflank_status plan_work(Plan *plan, outflank_solver *solver, const Shift *shift);

#endif
