#include "ranks.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "frame/frame.h"

/* Replies that come within this part of a rank's share of the work are taken together. */
#define TICK_SHARE 0.001

/* Without a record, a search is given up at this many times the planned size of a job. */
#define LONGEST_JOB 4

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

static void end_job(Simulation *simulation, Rank *rank, outflank_job_outcome if_early) {
    outflank_job_result result = rank->outcome.result;
    bool cancelled = rank->end > simulation->now;
    double nodes = (double)result.nodes;
    if (cancelled)
        nodes *= (simulation->now - rank->start) / (rank->end - rank->start);
    simulation->totals.nodes += nodes;
    simulation->totals.unpaid_nodes += (double)result.nodes - nodes;
    simulation->totals.unrecorded_nodes += rank->outcome.recorded ? 0 : nodes;
    result.outcome = cancelled ? (int32_t)if_early : result.outcome;
    result.nodes = (uint64_t)nodes;
    result.seconds = nodes / simulation->cluster.nodes_per_second;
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
            end_job(simulation, &ranks[i], OUTFLANK_JOB_CANCELLED);
    bool any_idle = !offers_choose(&plan->schedule.offers, NOBODY);
    for (int i = 0; i < count; i++)
        if (ranks[i].busy && !outflank_plan_needs(plan, i))
            end_job(simulation, &ranks[i], OUTFLANK_JOB_CANCELLED);
        else if (ranks[i].busy && any_idle &&
                 outflank_plan_would_divide(plan, i, simulation->now - ranks[i].start))
            end_job(simulation, &ranks[i], OUTFLANK_JOB_OVERRAN);
    if (!simulation->archive->recorded)
        outflank_plan_update(plan, count);
    else if (!schedule_catch_up(&plan->schedule, plan->workers.nodes,
                                plan->workers.running_count > 0))
        schedule_review(&plan->schedule, plan->workers.nodes);
    for (int stealing = 0; stealing < 2; stealing++)
        for (int i = 0; i < count && offers_choose(&plan->schedule.offers, NOBODY); i++) {
            if (ranks[i].busy)
                continue;
            bool half_idle = 2 * plan->workers.running_count <= count;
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
    Archive *archive = simulation->archive;
    double most_nodes = archive->recorded ? (double)archive->largest_job
                                          : LONGEST_JOB * simulation->plan->schedule.job_nodes;
    double next = INFINITY;
    for (Rank *rank = simulation->ranks; rank < simulation->ranks + cluster.ranks; rank++) {
        if (!rank->busy)
            continue;
        if (isnan(rank->start)) {
            rank->outcome = archive_answer(archive, rank->job, most_nodes);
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
    double tick = TICK_SHARE * (double)archive->nodes / cluster.ranks / cluster.nodes_per_second;
    while (!interrupted()) {
        double before = cpu_seconds();
        coordinate(&simulation);
        double planning = cluster.charge_planning ? cpu_seconds() - before : 0;
        simulation.totals.planning_seconds += planning;
        simulation.now += planning;
        if (simulation.plan->workers.running_count == 0)
            break;
        double next = start_new_jobs(&simulation);
        simulation.now = fmax(simulation.now + tick, fmin(next, simulation.now + 10 * tick));
    }
    simulation.totals.seconds = simulation.now;
    simulation.totals.jobs = simulation.plan->workers.jobs_assigned;
    simulation.totals.score = vertex_proven(simulation.plan->root.vertex).lower;
    outflank_plan_destroy(simulation.plan);
    free(simulation.ranks);
    return simulation.totals;
}
