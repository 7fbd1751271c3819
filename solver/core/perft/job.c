#include "perft/job.h"

#include "base/clock.h"

int job_threads(const PerftJob *job) {
    return job->team ? team_size(job->team) : 1;
}

void job_run(PerftJob *job, TeamJob work) {
    job->running = work;
    if (job->team)
        team_run(job->team, work);
    else
        work.run(work.context, 0);
}

bool job_should_stop(void *context) {
    PerftJob *job = context;
    if (!job->team && job->request.progress) {
        double seconds = clock_seconds() - job->start_time;
        if (seconds - job->last_tick >= TICK_SECONDS) {
            job->last_tick = seconds;
            job->running.tick(job->running.context);
        }
    }
    return job->cancelled(job->solver);
}

void job_report(const PerftJob *job, double fraction) {
    outflank_perft_progress progress = {sizeof progress, fraction,
                                        clock_seconds() - job->start_time};
    if (job->request.progress)
        job->request.progress(&progress, job->request.user);
}
