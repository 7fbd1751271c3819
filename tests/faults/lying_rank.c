/* Makes a rank claim, of every position that it is to prove, that the mover loses everything.
 * With OUTFLANK_LIE=move it keeps to the score, and names a square that is taken. With
 * OUTFLANK_OUT_OF_MEMORY, rank 0 can make no plan, and its store fails at the same moment. */
#include <outflank.h>
#include <stdatomic.h>
#include <stdlib.h>

static atomic_bool out_of_memory;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
outflank_status __real_outflank_run_job(outflank_solver *solver, const outflank_job *job,
                                        outflank_job_result *result);

outflank_status __wrap_outflank_run_job(outflank_solver *solver, const outflank_job *job,
                                        outflank_job_result *result) {
    enum { D4 = 27 };
    outflank_status status = __real_outflank_run_job(solver, job, result);
    if (getenv("OUTFLANK_LIE"))
        result->move = D4;
    else if (job->level == OUTFLANK_PROOF_LEVEL)
        result->score = -64;
    return status;
}

outflank_status __real_outflank_plan_create(const outflank_solver *solver,
                                            const outflank_position *position,
                                            const outflank_request *request,
                                            const outflank_plan_options *options,
                                            outflank_plan **plan);

outflank_status __wrap_outflank_plan_create(const outflank_solver *solver,
                                            const outflank_position *position,
                                            const outflank_request *request,
                                            const outflank_plan_options *options,
                                            outflank_plan **plan) {
    out_of_memory = getenv("OUTFLANK_OUT_OF_MEMORY") != NULL;
    return out_of_memory ? OUTFLANK_ERROR_MEMORY
                         : __real_outflank_plan_create(solver, position, request, options, plan);
}

const char *__real_outflank_store_error(outflank_store *store);

const char *__wrap_outflank_store_error(outflank_store *store) {
    return out_of_memory ? "out of memory" : __real_outflank_store_error(store);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
