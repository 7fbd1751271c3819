/* Running a search on a solver's threads. */
#ifndef OUTFLANK_SOLVER_TASK_H
#define OUTFLANK_SOLVER_TASK_H

#include "solver/solver.h"

typedef struct SearchTask {
    /* Runs on the first thread. The others help with whatever it searches. */
    void (*lead)(Searcher *searcher, void *context);

    /* Called about ten times a second on the caller's thread. May be null. */
    void (*tick)(const Searcher *searcher, void *context);
    void *context;

    int empties;     /* of the position: a small one is not worth the other threads */
    bool one_thread; /* leave them asleep in any case */
    bool is_brief;   /* too short to repay copying the weights to huge pages */
    bool keep_table;
    double start;    /* by clock_seconds */
    double deadline; /* 0 for none */
} SearchTask;

typedef struct SearchCost {
    uint64_t nodes;
    double seconds, idle_seconds;
} SearchCost;

/* On a claimed solver. */
outflank_status solver_run(outflank_solver *solver, const SearchTask *task, SearchCost *cost);

#endif
