/* A plain solve: the driver asks, and the search answers. */
#ifndef OUTFLANK_SOLVER_SOLVE_H
#define OUTFLANK_SOLVER_SOLVE_H

#include "driver/driver.h"
#include "solver/solver.h"

/* A copy of the driver's state, which the caller's thread can read for a progress report. */
typedef struct Snapshot {
    atomic_int lower, upper, estimate, move, depth, selectivity;
    atomic_int pass;              /* an outflank_pass */
    atomic_int move_count;        /* the root's moves in the current search, or 0 */
    atomic_int moves_done;        /* with all moves, the index of the current one; otherwise -1 */
    atomic_int root_moves_before; /* searcher_root_moves, when the current search began */
} Snapshot;

typedef struct Solve Solve;

struct Solve {
    outflank_solver *solver;
    const outflank_request *request;
    Snapshot snapshot;
    bool one_thread, is_brief; /* as in SearchTask */

    /* Supplied by solver/tasks, which the core cannot call. Both may be null. */
    void (*search_midgame)(Solve *solve); /* needed if the timetable has that stage */
    void (*add_to_progress)(Solve *solve, outflank_progress *progress);
    void *context;

    Driver driver; /* last, since it is large and clears itself */
};

/* On a claimed solver, with a valid request. The solve may be adjusted between the two. */
void solve_begin(Solve *solve, outflank_solver *solver, Board board,
                 const outflank_request *request);
outflank_status solve_run(Solve *solve, outflank_result *result);

/* Both at once. All of a time limit goes on the proof, so a stopped result may say little. */
outflank_status solver_prove(outflank_solver *solver, Board board, const outflank_request *request,
                             outflank_result *result);

/* Copies the root's bounds and estimate to the snapshot. */
void solve_publish(Solve *solve);

/* Copies a caller's request, which may be null. False if it is not valid. */
bool read_request(outflank_request *request, const outflank_request *wanted);

/* Work that has outlasted its prediction is taken to need a quarter as long again. */
double seconds_to_go(double predicted_nodes, double nodes_spent, double nodes_per_second);

#endif
