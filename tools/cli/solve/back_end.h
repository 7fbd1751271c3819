/* Where `solve` has its positions solved: in this process, or on the ranks of outflank-mpi. */
#ifndef OUTFLANK_CLI_SOLVE_BACK_END_H
#define OUTFLANK_CLI_SOLVE_BACK_END_H

#include <outflank.h>

typedef struct LongSolves {
    outflank_store *store; /* may be null */
    double job_seconds;
    double log_seconds; /* between lines of progress; 0: none */
    bool repeatable;    /* then each record is solved in one piece */
} LongSolves;

typedef struct BackEnd {
    /* Gives the solver that the pipeline runs on, or null after a failure, which is reported.
     * `settings` lasts until the close. */
    outflank_solver *(*open)(const LongSolves *settings);

    /* As outflank_store_solve, given that solver or one of its lanes. */
    outflank_status (*solve)(outflank_solver *solver, const outflank_position *position,
                             const outflank_request *request, outflank_result *result);

    void (*close)(outflank_solver *solver);

    bool unattended; /* its progress is logged unless the user says otherwise */
    bool remote;     /* it solves elsewhere, and the pipeline's solver has little of the table */
} BackEnd;

/* This process, unless the program sets another before the command runs. */
extern const BackEnd *back_end;

outflank_solver *back_end_open(const LongSolves *settings);

/* Solves on the back end, and adds the seconds that this run has spent on it to *spent. A failure
 * of the store stops all work as a signal would; it is reported when the store is closed. */
outflank_status solve_and_time(outflank_solver *solver, const outflank_position *position,
                               const outflank_request *request, outflank_result *result,
                               double *spent);

#endif
