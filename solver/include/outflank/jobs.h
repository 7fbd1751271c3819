/* One solve cut into jobs, for a program that hands them to workers of its own, as outflank-mpi
 * does. The plan searches nothing itself:
 *
 *     while (outflank_plan_update(plan, workers) == OUTFLANK_OK) {
 *         for each idle worker: if outflank_plan_assign gives a job, start outflank_run_job there
 *         wait for a result, and pass it to outflank_plan_report
 *     }
 *     outflank_plan_finish(plan, &result);
 */
#ifndef OUTFLANK_JOBS_H
#define OUTFLANK_JOBS_H

#include "store.h"

/* A search at this level is a proof. Those below it only estimate, and are quicker the lower. */
enum { OUTFLANK_PROOF_LEVEL = 3 };

/* Up to this size a position takes a fraction of a second, and is not worth a plan. */
enum { OUTFLANK_LARGEST_UNPLANNED = 18 };

enum { OUTFLANK_JOB_SECONDS = 60 /* by default */, OUTFLANK_MAX_WORKERS = 1 << 20 };

/* A null-window search: is the score above alpha? It holds no pointers. */
typedef struct outflank_job {
    size_t size;
    outflank_position position;
    int32_t alpha;     /* odd */
    int32_t level;     /* from 0 to OUTFLANK_PROOF_LEVEL */
    int32_t depth;     /* if not 0, only look this many plies ahead; never at the proof level */
    bool keep_table;   /* as OUTFLANK_KEEP_TABLE; a plan sets it for all but the first job */
    double time_limit; /* seconds; 0: none */
} outflank_job;

typedef enum outflank_job_outcome {
    OUTFLANK_JOB_CANCELLED = 0,
    OUTFLANK_JOB_OVERRAN = 1, /* it reached its time limit */
    OUTFLANK_JOB_DONE = 2     /* only then do `score` and `move` mean anything */
} outflank_job_outcome;

typedef struct outflank_job_result {
    size_t size;
    int32_t outcome; /* an outflank_job_outcome */
    int32_t score;   /* a lower bound if it is above alpha, else an upper one */
    int32_t move;    /* achieves a lower bound; OUTFLANK_NO_MOVE if the game is over */
    uint64_t nodes;
    double seconds;
} outflank_job_result;

/* Searches on all the solver's threads. Set result->size first. */
OUTFLANK_API outflank_status outflank_run_job(outflank_solver *solver, const outflank_job *job,
                                              outflank_job_result *result);

/* One thread may use a plan at a time. Its first failure is final, and ends the offer of jobs. */
typedef struct outflank_plan outflank_plan;

/* Zero is the default for every field but `size`. */
typedef struct outflank_plan_options {
    size_t size;
    outflank_store *store;  /* to start from and save to; it must outlast the plan */
    double job_seconds;     /* a longer job is divided; 0: the store's setting, or 60 */
    int32_t workers;        /* numbered from 0, with one job each at a time; default 1 */
    int32_t worker_threads; /* of each; default 1 */
} outflank_plan_options;

/* The plan uses only the solver's evaluator, so the solver may be busy, but must outlast it. The
 * request's time limit starts now: no job runs past it, and then no more are offered. Its progress
 * callback is not called: use outflank_plan_progress. `request` and `options` may be null. On
 * failure *plan is null; a failure of the store shows in the first update instead. */
OUTFLANK_API outflank_status outflank_plan_create(const outflank_solver *solver,
                                                  const outflank_position *position,
                                                  const outflank_request *request,
                                                  const outflank_plan_options *options,
                                                  outflank_plan **plan);

/* Null is allowed. */
OUTFLANK_API void outflank_plan_destroy(outflank_plan *plan);

/* Works out the next jobs from the reports so far. `workers` is how many this plan can expect,
 * which is a fraction of them if several plans share them. OUTFLANK_END once no job is left or
 * running. */
OUTFLANK_API outflank_status outflank_plan_update(outflank_plan *plan, double workers);

/* The best job that is ready for an idle worker, from worst to best. */
typedef enum outflank_offer {
    OUTFLANK_OFFER_NONE = 0,
    OUTFLANK_OFFER_SPECULATIVE = 1, /* needed only if a guess is wrong */
    OUTFLANK_OFFER_NEEDED = 2,
    OUTFLANK_OFFER_NEAR = 3 /* needed, and in a subtree that this worker's table knows */
} outflank_offer;

OUTFLANK_API outflank_offer outflank_plan_offer(outflank_plan *plan, int worker);

/* Gives an idle worker the job on offer, or returns OUTFLANK_END. Set job->size first. */
OUTFLANK_API outflank_status outflank_plan_assign(outflank_plan *plan, int worker,
                                                  outflank_job *job);

/* Ends a worker's job, and saves what follows from it. A result that is impossible, or against what
 * is proven, gives OUTFLANK_ERROR_CONTRADICTION. If that rests on an import, the store names
 * it and keeps all proofs. Else either side may be the false one, and the store takes back all that
 * was proven since it was opened. */
OUTFLANK_API outflank_status outflank_plan_report(outflank_plan *plan, int worker,
                                                  const outflank_job_result *result);

/* Whether a worker's job can still matter. If not, cancel it and report that. */
OUTFLANK_API bool outflank_plan_needs(outflank_plan *plan, int worker);

/* For when other workers are idle: whether a job that has run for `seconds` is better divided. If
 * so, cancel it and report it as overrun. */
OUTFLANK_API bool outflank_plan_would_divide(const outflank_plan *plan, int worker, double seconds);

/* The state of the solve, with the cost of earlier runs. Set progress->size first. */
OUTFLANK_API outflank_status outflank_plan_progress(outflank_plan *plan,
                                                    outflank_progress *progress);

/* Gives the result so far, and saves it. After a failure it still gets the bounds, which after a
 * contradiction are -64 and 64. Set result->size first. */
OUTFLANK_API outflank_status outflank_plan_finish(outflank_plan *plan, outflank_result *result);

/* Which proofs contradict each other, in one line; null if none do. */
OUTFLANK_API const char *outflank_plan_error(const outflank_plan *plan);

/* For one of several `processes` on a machine, which has `cpus` to itself: fills in `threads` and
 * `hash_bytes`, where they are 0, with its fair share. */
OUTFLANK_API outflank_status outflank_share_machine(outflank_config *config, int processes,
                                                    int cpus);

#endif
