/* Many positions at once: a one-thread solver on each thread. */
#include <stdlib.h>

#include "solver/solver.h"

typedef struct LaneJob {
    outflank_solver **lanes;
    outflank_lane_callback body;
    void (*tick)(void *user);
    void *user;
} LaneJob;

static void run_lane(void *context, int member) {
    const LaneJob *job = context;
    job->body(job->lanes[member], member, job->user);
}

static void tick_caller(void *context) {
    const LaneJob *job = context;
    job->tick(job->user);
}

static bool make_lanes(outflank_solver *solver) {
    solver_drop_tables(solver);
    solver->lanes = calloc(solver->config.threads, sizeof(outflank_solver *));
    for (int i = 0; solver->lanes && i < solver->config.threads; i++) {
        outflank_solver *lane = solver->lanes[i] = calloc(1, sizeof *lane);
        if (!lane) {
            solver_drop_lanes(solver);
            break;
        }
        lane->config = solver->config;
        lane->config.threads = lane->cpus = 1;
        lane->config.hash_bytes /= solver->config.threads;
        lane->entry_points = solver->entry_points;
        lane->parent = solver;
    }
    return solver->lanes != NULL;
}

static outflank_status run_claimed(outflank_solver *solver, LaneJob *job) {
    Team *team = NULL;
    outflank_status status = solver->config.threads > 1 ? solver_team(solver, &team) : OUTFLANK_OK;
    if (status != OUTFLANK_OK)
        return status;
    if (!solver->lanes && !make_lanes(solver))
        return OUTFLANK_ERROR_MEMORY;
    job->lanes = solver->lanes;
    for (int i = 0; i < solver->config.threads; i++) {
        outflank_solver *lane = solver->lanes[i];
        lane->tuning = solver->tuning;
        lane->tick = team ? NULL : job->tick;
        lane->tick_user = job->user;
        outflank_resume(lane);
    }
    if (team)
        team_run(team, (TeamJob){run_lane, job->tick ? tick_caller : NULL, job});
    else
        run_lane(job, 0);
    return OUTFLANK_OK;
}

outflank_status outflank_run_lanes(outflank_solver *solver, outflank_lane_callback body,
                                   void (*tick)(void *user), void *user) {
    if (!solver || !body || solver->parent)
        return OUTFLANK_ERROR_ARGUMENT;
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    outflank_status status = run_claimed(solver, &(LaneJob){NULL, body, tick, user});
    solver_release(solver);
    return status;
}
