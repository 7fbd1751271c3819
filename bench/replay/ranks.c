#include "ranks.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "frame/frame.h"

/* Replies that come within this part of a mean job are taken together. */
#define TICK_SHARE 0.05

typedef struct Rank {
    Job job; /* it has no vertex while the rank is idle */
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
    Finding finding = rank->outcome.finding;
    bool cancelled = rank->end > simulation->now;
    double nodes = (double)finding.nodes;
    if (cancelled)
        nodes *= (simulation->now - rank->start) / (rank->end - rank->start);
    simulation->totals.nodes += nodes;
    simulation->totals.unrecorded_nodes += rank->outcome.recorded ? 0 : nodes;
    finding.stopped |= cancelled;
    plan_report(simulation->plan, rank->job, &finding, !cancelled);
    rank->job.vertex = NULL;
}

/* As the coordinator does: takes the replies, cancels, and gives each rank its own work first. */
static void coordinate(Simulation *simulation) {
    Plan *plan = simulation->plan;
    Rank *ranks = simulation->ranks;
    int count = simulation->cluster.ranks;
    for (int i = 0; i < count; i++)
        if (ranks[i].job.vertex && ranks[i].end <= simulation->now)
            end_job(simulation, &ranks[i]);
    for (int i = 0; i < count; i++)
        if (ranks[i].job.vertex && !plan_needs(plan, ranks[i].job))
            end_job(simulation, &ranks[i]);
    plan_review(plan);
    for (int stealing = 0; stealing < 2; stealing++)
        for (int i = 0; i < count; i++) {
            Pick pick = ranks[i].job.vertex ? (Pick){.index = -1} : plan_choose(plan, i);
            bool allowed = pick.doubt == 0 || may_speculate(count - plan->running_count, count);
            if (pick.index >= 0 && allowed && (stealing || pick.own))
                ranks[i] = (Rank){.job = plan_assign(plan, pick.index, i), .start = NAN};
        }
}

/* Returns when the next job ends. */
static double start_new_jobs(Simulation *simulation) {
    Cluster cluster = simulation->cluster;
    double next = INFINITY;
    for (Rank *rank = simulation->ranks; rank < simulation->ranks + cluster.ranks; rank++) {
        if (!rank->job.vertex)
            continue;
        if (isnan(rank->start)) {
            rank->outcome = archive_answer(simulation->archive, job_question(rank->job));
            rank->start = simulation->now;
            rank->end = rank->start + cluster.latency +
                        (double)rank->outcome.finding.nodes / cluster.nodes_per_second;
        }
        next = fmin(next, rank->end);
    }
    return next;
}

Replay replay(Archive *archive, Cluster cluster) {
    Simulation simulation = {.archive = archive,
                             .cluster = cluster,
                             .plan = archive_plan(archive),
                             .ranks = must_have(calloc(cluster.ranks, sizeof(Rank)))};
    simulation.plan->workers = cluster.ranks;
    simulation.plan->max_doubt = cluster.ranks > 1 ? USEFUL_DOUBT : 0;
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
    plan_destroy(simulation.plan);
    free(simulation.ranks);
    return simulation.totals;
}
