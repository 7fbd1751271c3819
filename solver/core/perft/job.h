/* The two kinds of count, each shared out over a team. */
#ifndef OUTFLANK_PERFT_JOB_H
#define OUTFLANK_PERFT_JOB_H

#include "parallel/team.h"
#include "perft/walk.h"

typedef struct PerftJob {
    Board root;
    outflank_perft_request request; /* already checked */
    const PerftWalk *walk;
    Team *team;           /* null: the calling thread does the work */
    uint64_t table_bytes; /* a ceiling */
    bool (*cancelled)(const outflank_solver *solver);
    const outflank_solver *solver;
    double start_time;

    /* With no team, the worker itself has to tick. */
    TeamJob running;
    double last_tick;
} PerftJob;

/* Both fill a zeroed result, all but its time. */
outflank_status count_paths(PerftJob *job, outflank_perft_result *result);
outflank_status count_distinct(PerftJob *job, outflank_perft_result *result);

int job_threads(const PerftJob *job);

/* Like team_run. The work must ask job_should_stop often. */
void job_run(PerftJob *job, TeamJob work);
bool job_should_stop(void *job);

/* For the work's tick. */
void job_report(const PerftJob *job, double fraction);

#endif
