#include "solve/venue.h"

#include <math.h>

#include "frame/frame.h"

static const LongSolves *long_solves;

static outflank_solver *open_here(const LongSolves *settings) {
    long_solves = settings;
    outflank_config config = shared.config;
    if (settings->never_split) {
        if (pipeline_settings.parallelism == PARALLEL_POSITION)
            config.threads = 1;
        pipeline_settings.parallelism = PARALLEL_BATCH;
        if (!succeeded(outflank_make_repeatable(&config), "make a solver"))
            return NULL;
    }
    return open_solver(&config);
}

static outflank_status solve_here(outflank_solver *solver, const outflank_position *position,
                                  const outflank_request *request, outflank_result *result) {
    return long_solves->database ? resumable_solve(long_solves, solver, position, request, result)
                                 : outflank_solve(solver, position, request, result);
}

const Venue *venue = &(const Venue){.open = open_here, .solve = solve_here, .close = close_solver};

/* A result from a checkpoint counts earlier runs too, and the clock counts a wait for a rank. */
outflank_status solve_and_time(outflank_solver *solver, const outflank_position *position,
                               const outflank_request *request, outflank_result *result,
                               double *spent) {
    double started = wall_seconds();
    outflank_status status = venue->solve(solver, position, request, result);
    if (status == OUTFLANK_OK)
        *spent += fmin(result->seconds, wall_seconds() - started);
    return status;
}
