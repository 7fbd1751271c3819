/* The inside of an outflank_solver. Its large parts are made on first need. */
#ifndef OUTFLANK_SOLVER_SOLVER_H
#define OUTFLANK_SOLVER_SOLVER_H

#include <pthread.h>

#include "parallel/team.h"
#include "search/evaluator.h"
#include "search/searcher.h"
#include "solver/entry_points.h"

/* The solver's measured speed on one fixed position, which outflank_predict keeps here. */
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
    pthread_t caller; /* the thread that called last, and the size of its stack */
    size_t caller_stack;
    Searcher *searcher;

    /* The hash ceiling is spent on either `searcher` or the lanes, never both. */
    outflank_solver **lanes;
    outflank_solver *parent;  /* null unless this is a lane */
    void (*tick)(void *user); /* set for a lane that runs on the caller's own thread */
    void *tick_user;
};

/* Every public call that works holds the solver from start to end. False if another has it. */
bool solver_claim(outflank_solver *solver);
void solver_release(outflank_solver *solver);

/* Checks the position, and then claims the solver. It is held only after OUTFLANK_OK. */
outflank_status solver_claim_for(outflank_solver *solver, const outflank_position *position);

bool solver_cancelled(const outflank_solver *solver);

/* Opens the team, or opens it again after a fork. */
outflank_status solver_team(outflank_solver *solver, Team **team);

/* Frees the tables, for a call that wants the hash ceiling for something else. */
void solver_drop_tables(outflank_solver *solver);
void solver_drop_lanes(outflank_solver *solver);

/* The weights for the next solve. The built-in ones are copied to huge pages once there is enough
 * work for that to pay. Lanes share their parent's. */
const Weights *solver_weights(outflank_solver *solver, int empties);

/* Safe while the solver is in use, and valid for as long as the solver. */
Evaluator solver_evaluator(const outflank_solver *solver);

#endif
