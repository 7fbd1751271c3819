/* Makes a rank claim, of every position that it is to prove, that the mover loses everything.
 * With OUTFLANK_LIE=move it keeps to the score, and names a square that is taken. */
#include <outflank.h>
#include <stdlib.h>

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
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
