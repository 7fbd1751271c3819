#include "solve/back_end.h"

#include <math.h>

#include "frame/frame.h"

static const LongSolves *long_solves;

static outflank_solver *open_here(const LongSolves *settings) {
    outflank_config config = shared.config;
    if (settings->repeatable) {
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
    return long_solves->store
               ? outflank_store_solve(long_solves->store, solver, position, request, result)
               : outflank_solve(solver, position, request, result);
}

const BackEnd *back_end =
    &(const BackEnd){.open = open_here, .solve = solve_here, .close = close_solver};

outflank_solver *back_end_open(const LongSolves *settings) {
    long_solves = settings;
    return back_end->open(settings);
}

/* After a failure of the store's file, the result still holds the bounds proven so far. After any
 * other, it may never have been set. */
static bool leaves_bounds(outflank_status failure) {
    return failure == OUTFLANK_ERROR_IO || failure == OUTFLANK_ERROR_SYNTAX ||
           failure == OUTFLANK_ERROR_BUSY;
}

/* The time spent is the lesser of two: the result's seconds include earlier runs of a checkpoint,
 * and the clock includes any wait for a free rank. */
outflank_status solve_and_time(outflank_solver *solver, const outflank_position *position,
                               const outflank_request *request, outflank_result *result,
                               double *spent) {
    double started = wall_seconds();
    outflank_status status = back_end->solve(solver, position, request, result);
    if (status != OUTFLANK_OK && outflank_store_error(long_solves->store)) {
        interrupt_now();
        status = leaves_bounds(status) ? OUTFLANK_OK : status;
    }
    if (status == OUTFLANK_OK)
        *spent += fmin(result->seconds, wall_seconds() - started);
    return status;
}
