/* A game being analysed, from its end backwards, on one table. */
#ifndef OUTFLANK_ANALYSIS_ANALYST_H
#define OUTFLANK_ANALYSIS_ANALYST_H

#include "outflank/analysis.h"
#include "solver/solver.h"

typedef struct Analyst {
    outflank_solver *solver;
    outflank_analysis_request request;
    outflank_analysis *analysis;
    double start;
    int empties;        /* of the step in hand */
    int short_searches; /* the steps in a row whose estimate did not reach the end of the game */
    bool table_is_ours;
} Analyst;

/* The flags that every search takes: the first one clears the table, and the rest keep it. */
static inline uint32_t begin_search(Analyst *analyst) {
    bool keep = analyst->table_is_ours;
    analyst->table_is_ours = true;
    return keep ? OUTFLANK_KEEP_TABLE : 0;
}

/* An outflank_progress_callback whose `user` is an Analyst. */
static inline void report_analysis_progress(const outflank_progress *progress, void *user) {
    (void)progress;
    const Analyst *analyst = user;
    if (analyst->request.progress)
        analyst->request.progress(analyst->empties, clock_seconds() - analyst->start,
                                  analyst->request.user);
}

#endif
