#include "outflank/perft.h"

#include "base/clock.h"
#include "base/sized.h"
#include "perft/job.h"
#include "solver/solver.h"

typedef outflank_status (*CountFunction)(PerftJob *job, outflank_perft_result *result);

static bool request_valid(const outflank_perft_request *request) {
    return request->depth >= 0 && request->depth <= OUTFLANK_MAX_PLIES &&
           request->rule >= OUTFLANK_RULE_LEAVES && request->rule <= OUTFLANK_RULE_ONE_PASS &&
           request->method >= OUTFLANK_PERFT_HASHED && request->method <= OUTFLANK_PERFT_PLAYED;
}

static outflank_status run_counter(outflank_solver *solver, CountFunction counter, PerftJob *job,
                                   outflank_perft_result *result) {
    if (solver_cancelled(solver))
        return OUTFLANK_STOPPED;
    outflank_status status =
        solver->config.threads > 1 ? solver_team(solver, &job->team) : OUTFLANK_OK;
    if (status != OUTFLANK_OK)
        return status;
    solver_drop_tables(solver);
    outflank_perft_result counted = {.size = sizeof counted};
    job->start_time = clock_seconds();
    status = counter(job, &counted);
    counted.seconds = clock_seconds() - job->start_time;
    if (status == OUTFLANK_OK)
        sized_write(result, &counted, sizeof counted);
    return status;
}

static outflank_status count_with(CountFunction counter, outflank_solver *solver,
                                  const outflank_position *position,
                                  const outflank_perft_request *request,
                                  outflank_perft_result *result) {
    PerftJob job = {.cancelled = solver_cancelled, .solver = solver};
    if (!solver || !request || !sized_valid(result) ||
        !sized_read(&job.request, sizeof job.request, request) || !request_valid(&job.request))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = solver_claim_for(solver, position);
    if (status != OUTFLANK_OK)
        return status;
    job.root = board_of(position);
    job.walk = solver->entry_points->perft;
    job.table_bytes = solver->config.hash_bytes;
    status = run_counter(solver, counter, &job, result);
    solver_release(solver);
    return status;
}

outflank_status outflank_perft(outflank_solver *solver, const outflank_position *position,
                               const outflank_perft_request *request,
                               outflank_perft_result *result) {
    return count_with(count_paths, solver, position, request, result);
}

outflank_status outflank_perft_distinct(outflank_solver *solver, const outflank_position *position,
                                        const outflank_perft_request *request,
                                        outflank_perft_result *result) {
    return count_with(count_distinct, solver, position, request, result);
}
