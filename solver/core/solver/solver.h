/* The inside of an outflank_solver. Its large parts are made on first need. */
#ifndef OUTFLANK_SOLVER_SOLVER_H
#define OUTFLANK_SOLVER_SOLVER_H

#include <pthread.h>

#include "outflank/estimate.h"
#include "parallel/team.h"
#include "search/goal.h"
#include "solver/entry_points.h"

/* What outflank_predict has measured of one of its fixed positions. */
typedef struct Timing {
    int runs;
    double nodes, seconds;
} Timing;

enum { TIMED_POSITIONS = 3 };

struct outflank_solver {
    outflank_config config; /* with the defaults resolved */
    int cpus;
    const EntryPoints *entry_points;
    Tuning tuning;
    _Atomic(Weights *) own_weights; /* the caller's, or the built-in ones moved to huge pages */
    atomic_bool copying_weights;
    uint64_t nodes_searched;
    double nodes_predicted;
    Timing timings[TIMED_POSITIONS];
    atomic_bool cancelled;
    atomic_bool busy;
    Team *team;
    pthread_t caller; /* the last, and its stack */
    size_t caller_stack;
    Searcher *searcher;

    /* The hash ceiling is spent on either `searcher` or the lanes, never both. */
    outflank_solver **lanes;
    outflank_solver *parent;  /* of a lane */
    void (*tick)(void *user); /* of a lane on the caller's own thread */
    void *tick_user;
};

/* Every public call that works holds the solver from start to end. False if another has it. */
bool solver_claim(outflank_solver *solver);
void solver_release(outflank_solver *solver);

bool solver_cancelled(const outflank_solver *solver);

/* Opens the team, or opens it again after a fork. */
outflank_status solver_team(outflank_solver *solver, Team **team);

/* Copies a caller's request, which may be null. False if it is not valid. */
bool solver_read_request(outflank_request *request, const outflank_request *wanted);

/* Flags of a request that callers cannot set. */
enum {
    REQUEST_ONE_THREAD = 1 << 30, /* leave the other threads asleep */
    REQUEST_PROOF_ONLY = 1 << 29 /* spend none of a time limit on what a stopped solve would give */
};

/* A search other than the root driver's. The other threads help the first worker as usual. */
typedef struct Errand {
    void (*lead)(Searcher *searcher, void *context);
    GoalSearch
        *solve_goals; /* in place of `lead`: the root driver does run, with this for its goals */
    void *context;
} Errand;

/* Solves on a claimed solver. With an errand, the result gets only the nodes and the times. */
outflank_status solver_search(outflank_solver *solver, Board board, const outflank_request *request,
                              const Errand *errand, outflank_result *result);

/* Estimates on a claimed solver. */
outflank_status solver_estimate(outflank_solver *solver, Board board,
                                const outflank_estimate_request *request,
                                outflank_estimation *estimation);

/* Frees the tables, for a call that wants the hash ceiling for something else. */
void solver_drop_tables(outflank_solver *solver);
void solver_drop_lanes(outflank_solver *solver);

/* The weights for the next solve. The built-in ones are copied to huge pages once there is enough
 * work for that to pay. Lanes share their parent's. */
const Weights *solver_weights(outflank_solver *solver, int empties);

#endif
