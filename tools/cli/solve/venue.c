#include "solve/venue.h"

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
