#include "checkpoint/resumable.h"

#include "base/clock.h"
#include "checkpoint/checkpoint.h"
#include "plan/progress.h"

typedef struct Sitting {
    const Account *account;
    double started, next_report;
} Sitting;

static void report_progress(Plan *plan, uint64_t job_nodes, void *user) {
    Sitting *sitting = user;
    const Account *account = sitting->account;
    double seconds = clock_seconds() - sitting->started;
    if (seconds < sitting->next_report)
        return;
    sitting->next_report = seconds + REPORT_SECONDS;
    account_report(account, plan, job_nodes, seconds);
}

static bool save_job(Plan *plan, Job job, const Finding *finding, void *user) {
    const Sitting *sitting = user;
    report_progress(plan, 0, user);
    return account_save_job(sitting->account, plan, job, finding, 0,
                            clock_seconds() - sitting->started);
}

static outflank_status solve_by_plan(const Account *account, double job_seconds,
                                     outflank_solver *solver, outflank_result *result) {
    Sitting sitting = {account, clock_seconds(), REPORT_SECONDS};
    Plan *plan = account_resume(account, solver);
    Shift shift = {.job_seconds = job_seconds,
                   .time_limit = account->request.time_limit,
                   .keep_table = account->request.flags & OUTFLANK_KEEP_TABLE,
                   .tick = report_progress,
                   .after_job = save_job,
                   .user = &sitting};
    outflank_status status = plan_work(plan, solver, &shift);
    plan_result(plan, result);
    result->seconds = clock_seconds() - sitting.started;
    plan_destroy(plan);
    return status == OUTFLANK_STOPPED ? OUTFLANK_OK : status;
}

outflank_status resumable_solve(const LongSolves *settings, outflank_solver *solver,
                                const outflank_position *position, const outflank_request *request,
                                outflank_result *result) {
    Account account = account_open(settings->database, board_of(position), request, result);
    if (account.finished)
        return OUTFLANK_OK;
    outflank_status status = solved_whole(settings, outflank_empties(position))
                                 ? outflank_solve(solver, position, request, result)
                                 : solve_by_plan(&account, settings->job_seconds, solver, result);
    if (status == OUTFLANK_OK)
        account_close(&account, result);
    return status;
}
