#include "plan/plan.h"

#include <math.h>
#include <stdlib.h>

#include "engine/window.h"
#include "frame/report.h"
#include "plan/agenda.h"
#include "plan/aim.h"
#include "plan/line.h"
#include "plan/pace.h"

static void add_aim(Plan *plan, Aim aim) {
    if ((plan->aim_count & (plan->aim_count - 1)) == 0)
        plan->aims = must_have(realloc(plan->aims, (2 * plan->aim_count + 1) * sizeof aim));
    plan->aims[plan->aim_count++] = aim;
}

Plan *plan_create(const outflank_solver *solver, Board board, const outflank_request *request) {
    Plan *plan = must_have(malloc(sizeof *plan));
    Window window = window_of(request);
    *plan = (Plan){
        .solver = solver, .flags = request->flags, .grain = INFINITY, .workers = 1, .stretch = 1};
    Vertex *root = plan->root = graph_vertex(&plan->graph, board);
    if (request->flags & OUTFLANK_ALL_MOVES)
        graph_expand(&plan->graph, root);
    for (int i = 0; i < root->edge_count; i++)
        add_aim(plan, aim_create(plan, root->edges[i].child, -window.upper, -window.lower));
    if (plan->aim_count == 0)
        add_aim(plan, aim_create(plan, root, window.lower, window.upper));
    plan->root_aim_count = plan->aim_count;
    return plan;
}

void plan_destroy(Plan *plan) {
    if (!plan)
        return;
    graph_free(&plan->graph);
    free(plan->aims);
    free(plan->openings);
    free(plan->running);
    free(plan);
}

void plan_pose(Plan *plan, Vertex *vertex, int alpha) {
    add_aim(plan, (Aim){vertex, alpha - 1, alpha + 1, SURVEY_PROOF, alpha + 1});
}

static bool root_aims_reached(const Plan *plan) {
    for (int i = 0; i < plan->root_aim_count; i++)
        if (!aim_reached(&plan->aims[i]))
            return false;
    return true;
}

static void forget_answered_poses(Plan *plan) {
    int kept = plan->root_aim_count;
    for (int i = kept; i < plan->aim_count; i++)
        if (!aim_reached(&plan->aims[i]))
            plan->aims[kept++] = plan->aims[i];
    plan->aim_count = kept;
}

int plan_review(Plan *plan) {
    /* Expanding a vertex can answer its question, through a transposition or the end of the game,
     * and what was listed by then may no longer be wanted. */
    uint64_t news;
    do {
        news = plan->graph.news;
        plan->opening_count = 0;
        forget_answered_poses(plan);
        for (int i = 0; i < plan->aim_count; i++)
            aim_pursue(plan, &plan->aims[i]);
        if (root_aims_reached(plan))
            line_pursue(plan);
    } while (news != plan->graph.news);
    return plan->opening_count;
}

/* A worker stays deep in its own subtrees, where its table is warm. Failing that, it takes over the
 * largest that nobody has touched. */
static int unsuitability(const Opening *opening, int worker) {
    int distance = opening->home == worker ? opening->claim : 2 * MAX_MOVES - opening->claim;
    return opening->doubt * 4 * MAX_MOVES + distance;
}

Pick plan_choose(const Plan *plan, int worker) {
    const Opening *best = NULL;
    for (int i = 0; i < plan->opening_count; i++) {
        const Opening *opening = &plan->openings[i];
        if (!job_is_running(opening->job) &&
            (!best || unsuitability(opening, worker) < unsuitability(best, worker)))
            best = opening;
    }
    if (!best)
        return (Pick){.index = -1};
    return (Pick){(int)(best - plan->openings), best->home == worker && best->doubt == 0,
                  best->doubt};
}

Job plan_assign(Plan *plan, int opening, int worker) {
    Job job = plan->openings[opening].job;
    plan->openings[opening] = plan->openings[--plan->opening_count];
    job.vertex->notes.home = worker;
    for (Vertex *above = job.vertex->notes.reached_from; above && above->notes.home == NOBODY;
         above = above->notes.reached_from)
        above->notes.home = worker;
    if (plan->running_count == plan->running_capacity) {
        plan->running_capacity = 2 * plan->running_capacity + 4;
        plan->running = must_have(realloc(plan->running, plan->running_capacity * sizeof job));
    }
    plan->running[plan->running_count++] = job;
    job.vertex->notes.running |= alpha_bit(job.alpha);
    return job;
}

void plan_report(Plan *plan, Job job, const Finding *finding, bool overran) {
    Job *running = plan->running;
    while (running->vertex != job.vertex || running->alpha != job.alpha)
        running++;
    *running = plan->running[--plan->running_count];
    job.vertex->notes.running &= ~alpha_bit(job.alpha);
    plan->nodes += finding->nodes;
    if (job.level == SURVEY_PROOF) {
        plan->proof_nodes += (double)finding->nodes;
        plan->predicted_proof_nodes += finding->stopped ? 0 : predicted_nodes(plan, job);
    }
    if (!finding->stopped)
        graph_learn(&plan->graph, job.vertex, job.level,
                    bounds_found(job.alpha, finding->score, finding->move));
    else if (overran && finding->nodes >= SMALLEST_JOB_NODES)
        graph_split(&plan->graph, job.vertex, job.level);
    plan->stretch =
        finding->stopped && overran && finding->nodes < SMALLEST_JOB_NODES ? 2 * plan->stretch : 1;
}

/* Whether some chain of open questions leads from this one up to an aim or the line. */
static bool leads_to_aim(Plan *plan, Job question) {
    Vertex *vertex = question.vertex;
    if (vertex_side(vertex, question.alpha, question.level) != 0 || !first_visit(plan, vertex))
        return false;
    if (vertex == plan->line_end)
        return true;
    for (int i = 0; i < plan->aim_count; i++)
        if (plan->aims[i].vertex == vertex && !aim_reached(&plan->aims[i]))
            return true;
    for (const Edge *edge = vertex->parents; edge; edge = edge->next_to_child) {
        int level = max_int(question.level, edge->parent->notes.highest_level);
        if (leads_to_aim(plan, (Job){edge->parent, -question.alpha, level}))
            return true;
    }
    return false;
}

bool plan_needs(Plan *plan, Job job) {
    plan->visits++;
    return leads_to_aim(plan, job);
}

double plan_nodes_left(Plan *plan) {
    double predicted = 0;
    for (int i = 0; i < plan->aim_count; i++)
        predicted += aim_nodes_left(plan, &plan->aims[i]);
    /* The finished proofs correct the evaluator, the more so the more of the whole they are. */
    double prior = predicted / 20 + 1;
    return predicted * (plan->proof_nodes + prior) / (plan->predicted_proof_nodes + prior);
}
