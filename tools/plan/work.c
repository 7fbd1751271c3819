/* A plan carried out by one solver. */
#include "base/clock.h"
#include "plan/pace.h"
#include "plan/plan.h"

typedef struct Work {
    Plan *plan;
    const Shift *shift;
} Work;

static void tick(const outflank_progress *progress, void *user) {
    const Work *work = user;
    work->shift->tick(work->plan, progress->nodes, work->shift->user);
}

outflank_status plan_work(Plan *plan, outflank_solver *solver, const Shift *shift) {
    outflank_config config = {.size = sizeof config};
    outflank_solver_config(solver, &config);
    Pace pace = pace_assumed(config.threads);
    double deadline = clock_seconds() + shift->time_limit;
    outflank_request limits = {.size = sizeof limits,
                               .flags = shift->keep_table ? OUTFLANK_KEEP_TABLE : 0,
                               .progress = shift->tick ? tick : NULL,
                               .user = &(Work){plan, shift}};
    for (;; limits.flags = OUTFLANK_KEEP_TABLE) {
        plan->grain = pace_grain(pace, shift->job_seconds);
        if (plan_review(plan) == 0)
            return OUTFLANK_OK;
        double left = deadline - clock_seconds();
        if (shift->time_limit > 0 && left <= 0)
            return OUTFLANK_STOPPED;
        Job job = plan_assign(plan, plan_choose(plan, 0).index, 0);
        double own_limit = limits.time_limit =
            job_limit(job.vertex->board, shift->job_seconds * plan->stretch);
        if (shift->time_limit > 0 && (own_limit == 0 || left < own_limit))
            limits.time_limit = left;
        Finding finding = {.stopped = true};
        outflank_status status = survey_ask(solver, job_question(job),
                                            board_empties(plan->root->board), &limits, &finding);
        bool overran = finding.stopped && !survey_cancelled(solver);
        plan_report(plan, job, &finding, overran && status == OUTFLANK_OK);
        if (status != OUTFLANK_OK)
            return status;
        pace_add(&pace, finding.nodes, finding.seconds);
        if ((shift->after_job && !shift->after_job(plan, job, &finding, shift->user)) ||
            survey_cancelled(solver))
            return OUTFLANK_STOPPED;
    }
}
