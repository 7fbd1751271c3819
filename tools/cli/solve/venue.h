/* Where `solve` has its positions solved: in this process, or on the ranks of outflank-mpi. */
#ifndef OUTFLANK_CLI_SOLVE_VENUE_H
#define OUTFLANK_CLI_SOLVE_VENUE_H

#include "checkpoint/resumable.h"

typedef struct Venue {
    /* Gives the solver that the pipeline runs on, or null after a failure, which is reported.
     * `settings` lasts until the close; `never_split` comes from --repeatable. */
    outflank_solver *(*open)(const LongSolves *settings);

    /* As outflank_solve, given that solver or one of its lanes. */
    outflank_status (*solve)(outflank_solver *solver, const outflank_position *position,
                             const outflank_request *request, outflank_result *result);

    void (*close)(outflank_solver *solver);

    bool unattended; /* its progress is logged unless the user says otherwise */
    bool remote;     /* it solves elsewhere, and the pipeline's solver has little of the table */
} Venue;

/* This process, unless the program sets another before the command runs. */
extern const Venue *venue;

/* Solves at the venue, and adds the seconds that this run has spent on it to *spent. */
outflank_status solve_and_time(outflank_solver *solver, const outflank_position *position,
                               const outflank_request *request, outflank_result *result,
                               double *spent);

#endif
