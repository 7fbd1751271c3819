#include "ranks.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "frame/frame.h"

/* Replies that come within this part of a mean job are taken together. */
#define TICK_SHARE 0.05

typedef struct Rank {
    bool busy;
    outflank_job job;
    Outcome outcome;
    double start, end;
} Rank;

typedef struct Simulation {
    Archive *archive;
    Cluster cluster;
    Plan *plan;
    Rank *ranks;
    double now;
    Replay totals;
} Simulation;

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void end_job(Simulation *simulation, Rank *rank) {
    outflank_job_result result = rank->outcome.result;
    bool cancelled = rank->end > simulation->now;
    double nodes = (double)result.nodes;
    if (cancelled)
        nodes *= (simulation->now - rank->start) / (rank->end - rank->start);
    simulation->totals.nodes += nodes;
    simulation->totals.unrecorded_nodes += rank->outcome.recorded ? 0 : nodes;
    result.outcome = cancelled ? OUTFLANK_JOB_CANCELLED : result.outcome;
    outflank_plan_report(simulation->plan, (int)(rank - simulation->ranks), &result);
    rank->busy = false;
}

/* As the coordinator does: takes the replies, cancels, and gives each rank its own work first. */
static void coordinate(Simulation *simulation) {
    Plan *plan = simulation->plan;
    Rank *ranks = simulation->ranks;
    int count = simulation->cluster.ranks;
    for (int i = 0; i < count; i++)
        if (ranks[i].busy && ranks[i].end <= simulation->now)
            end_job(simulation, &ranks[i]);
    for (int i = 0; i < count; i++)
        if (ranks[i].busy && !outflank_plan_needs(plan, i))
            end_job(simulation, &ranks[i]);
    if (!plan_catch_up(plan))
        plan_review(plan);
    for (int stealing = 0; stealing < 2; stealing++)
        for (int i = 0; i < count && offers_choose(plan, NOBODY); i++) {
            if (ranks[i].busy)
                continue;
            bool half_idle = 2 * plan->running_count <= count;
            outflank_offer least = half_idle ? OUTFLANK_OFFER_SPECULATIVE : OUTFLANK_OFFER_NEEDED;
            if (outflank_plan_offer(plan, i) < (stealing ? least : OUTFLANK_OFFER_NEAR))
                continue;
            ranks[i] = (Rank){.busy = true, .job.size = sizeof(outflank_job), .start = NAN};
            outflank_plan_assign(plan, i, &ranks[i].job);
        }
}

/* Returns when the next job ends. */
static double start_new_jobs(Simulation *simulation) {
    Cluster cluster = simulation->cluster;
    double next = INFINITY;
    for (Rank *rank = simulation->ranks; rank < simulation->ranks + cluster.ranks; rank++) {
        if (!rank->busy)
            continue;
        if (isnan(rank->start)) {
            rank->outcome = archive_answer(simulation->archive, rank->job);
            rank->start = simulation->now;
            rank->end = rank->start + cluster.latency +
                        (double)rank->outcome.result.nodes / cluster.nodes_per_second;
        }
        next = fmin(next, rank->end);
    }
    return next;
}

Replay replay(Archive *archive, Cluster cluster) {
    Simulation simulation = {.archive = archive,
                             .cluster = cluster,
                             .plan = archive_plan(archive, cluster.ranks),
                             .ranks = must_have(calloc(cluster.ranks, sizeof(Rank)))};
    double tick =
        TICK_SHARE * (double)archive->nodes / (double)archive->job_count / cluster.nodes_per_second;
    while (!interrupted()) {
        double before = cpu_seconds();
        coordinate(&simulation);
        double planning = cluster.charge_planning ? cpu_seconds() - before : 0;
        simulation.totals.planning_seconds += planning;
        simulation.now += planning;
        if (simulation.plan->running_count == 0)
            break;
        simulation.now = fmax(simulation.now + tick, start_new_jobs(&simulation));
    }
    simulation.totals.seconds = simulation.now;
    simulation.totals.score = vertex_proven(simulation.plan->root).lower;
    outflank_plan_destroy(simulation.plan);
    free(simulation.ranks);
    return simulation.totals;
}
