/* From a query to the jobs that would answer it. One that is too large for a job is first asked at
 * the level below. If that finds a move that cuts, only that move is followed; if it finds none,
 * all are. When an estimate proves wrong the bounds change, and the next review takes another way.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "board/moves.h"
#include "solver/survey.h"
#include "tasks/jobs/plan.h"

/* Smaller positions take microseconds, whatever the evaluator says. */
enum { DIVIDES_FROM_EMPTIES = 10 };

/* The most subproblems that are listed at a frontier before some have been imported. */
enum { WIDEST_FRONTIER = 1 << 17 };

/* A move with less chance than this of a cutoff is not worth waiting for. */
#define LIKELY_CUT_CHANCE 0.25

/* What each level costs, as a share of the proof. */
static const double level_shares[LEVELS] = {0.01, 0.04, 0.2, 1};

static float nodes_of(double log_nodes) {
    return expf((float)fmin(log_nodes, 60));
}

static Price price_of(const Plan *plan, Vertex *vertex, int alpha) {
    Price *price = &vertex->notes.prices[(alpha + MAX_SCORE) / 2 % 2];
    if (price->alpha != alpha) {
        Impression seen = survey_impression(plan->solver, vertex->board, alpha);
        *price = (Price){alpha, (float)seen.chance_above, nodes_of(seen.log_nodes),
                         nodes_of(seen.log_nodes_above), (float)seen.rank};
    }
    return *price;
}

/* The lowest level holds all that the others do. */
static int believed_side(const Vertex *vertex, int alpha) {
    return vertex_side(vertex, alpha, 0);
}

double predicted_nodes(const Plan *plan, Query query) {
    Vertex *vertex = query.vertex;
    Price price = price_of(plan, vertex, query.alpha);
    int side = believed_side(vertex, query.alpha);
    double above = side != 0 ? (double)(side > 0) : price.chance_above;
    return level_shares[query.level] *
           (above * price.nodes_above + (1 - above) * price.nodes_below);
}

/* A child that a query still depends on. */
typedef struct Candidate {
    Vertex *vertex;
    int side;       /* as believed: below its own alpha, it cuts */
    int cut_levels; /* how many say so: a surer estimate has more of its work done */
    Price price;
} Candidate;

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    if (a->side != b->side || a->cut_levels != b->cut_levels)
        return a->side != b->side ? a->side - b->side : b->cut_levels - a->cut_levels;
    return (a->price.rank > b->price.rank) - (a->price.rank < b->price.rank);
}

/* In the order in which to try them. */
static int list_candidates(const Plan *plan, Query query, Candidate *candidates) {
    const Vertex *vertex = query.vertex;
    int alpha = -query.alpha;
    int count = 0;
    for (int i = 0; i < vertex->edge_count; i++) {
        Vertex *child = vertex->edges[i].child;
        if (vertex_side(child, alpha, query.level) != 0)
            continue;
        Candidate candidate = {child, believed_side(child, alpha), 0, price_of(plan, child, alpha)};
        for (int level = 0; level < query.level; level++)
            candidate.cut_levels += vertex_side(child, alpha, level) < 0;
        candidates[count++] = candidate;
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    return count;
}

/* How a query was reached. See ReadyJob. */
typedef struct Path {
    Vertex *parent;
    int speculation, affinity, untouched_empties;
    bool try_whole;
} Path;

static void add_ready_job(Plan *plan, Query query, Window window, Path path) {
    offers_add(plan, (ReadyJob){.query = query,
                                .window = window,
                                .speculation = path.speculation,
                                .affinity = path.affinity,
                                .untouched_empties = path.untouched_empties,
                                .checked_at = UINT64_MAX});
}

/* What the store has proven of a child would be lost on a job for the whole parent. */
static void probe_children(Plan *plan, Vertex *vertex) {
    outflank_store *store = plan->graph.store;
    if (!store || vertex->notes.children_probed || vertex->known.divided_from < LEVELS ||
        board_empties(vertex->board) <= max_int(OUTFLANK_LARGEST_UNPLANNED, plan->frontier))
        return;
    vertex->notes.children_probed = true;
    Knowledge known = knowledge_of(no_bounds());
    Bits moves = board_moves(vertex->board);
    do {
        Board board = board_play(vertex->board, moves ? take_bit(&moves) : PASS);
        outflank_position child = position_of(board, !vertex->side);
        graph_check(&plan->graph, store->calls->read_position(store, &child, &known));
    } while (moves && !bounds_say_anything(known.at[PROOF_LEVEL]));
    if (bounds_say_anything(known.at[PROOF_LEVEL])) {
        graph_divide(&plan->graph, vertex, PROOF_LEVEL);
        graph_expand(&plan->graph, vertex);
    }
}

static bool must_divide(const Plan *plan, Query query, Path path) {
    if (plan->frontier != NO_FRONTIER)
        return query.level == PROOF_LEVEL && !at_frontier(plan, query.vertex);
    return query.level >= query.vertex->known.divided_from ||
           (!path.try_whole && board_empties(query.vertex->board) >= DIVIDES_FROM_EMPTIES &&
            predicted_nodes(plan, query) > plan->job_nodes);
}

/* With so many jobs to choose from, further dividing can wait. A position far beyond reach would
 * otherwise fill the memory with its plan. */
static bool enough_ready_jobs(const Plan *plan) {
    return plan->offer_count >=
           (plan->frontier == NO_FRONTIER ? 64 + 16 * plan->options.workers : WIDEST_FRONTIER);
}

static void want(Plan *plan, Query query, Path path);

/* The moves that have failed at this level will be wanted at the next, unless another one cuts. */
static void want_next_pass(Plan *plan, Query query, Path path) {
    path.speculation++;
    for (int i = 0; i < query.vertex->edge_count && path.speculation <= plan->max_speculation;
         i++) {
        Query reply = {query.vertex->edges[i].child, -query.alpha, query.level};
        while (reply.level <= PROOF_LEVEL &&
               vertex_side(reply.vertex, reply.alpha, reply.level) > 0)
            reply.level++;
        if (reply.level > query.level && reply.level <= PROOF_LEVEL)
            want(plan, reply, path);
    }
}

static void want_children(Plan *plan, Query query, Path path) {
    Candidate candidates[MAX_MOVES];
    int count = list_candidates(plan, query, candidates);
    bool fails_low = believed_side(query.vertex, query.alpha) < 0;
    path.parent = query.vertex;
    path.try_whole = false;
    if (overlaps_passes(plan) && fails_low && query.level < PROOF_LEVEL)
        want_next_pass(plan, query, path);
    for (int i = 0; i < count && path.speculation <= plan->max_speculation; i++) {
        const Candidate *candidate = &candidates[i];
        Query reply = {candidate->vertex, -query.alpha, query.level};
        if (candidate->side < 0) {
            want(plan, reply, path);
            return;
        }
        /* In search of another move that cuts, a cheaper level picks the one to prove. */
        bool searching = !fails_low && candidate->side == 0;
        if (!fails_low && candidates[0].side == 0 && !searching)
            return;
        reply.level -= searching && reply.level > 0;
        bool likely_cut = 1 - candidate->price.chance_above > LIKELY_CUT_CHANCE;
        want(plan, reply, path);
        path.speculation += searching && likely_cut;
    }
}

/* A vertex is visited once for each query, and again after a change or with less speculation. */
static bool visit(Plan *plan, Query query, Path *path) {
    Vertex *vertex = query.vertex;
    if (vertex->listed_in != plan->review)
        memset(vertex->listed, 0, sizeof vertex->listed);
    vertex->listed_in = plan->review;
    Bits *listed = vertex->listed[query.level];
    if (listed[path->speculation] & alpha_bit(query.alpha))
        return false;
    for (int speculation = path->speculation; speculation <= MOST_SPECULATION; speculation++)
        listed[speculation] |= alpha_bit(query.alpha);
    plan->listings++;
    vertex->notes.reached_from = path->parent;
    vertex->notes.highest_level = max_int(vertex->notes.highest_level, query.level);
    if (vertex->notes.affinity != NOBODY) {
        path->affinity = vertex->notes.affinity;
        path->untouched_empties = 0;
    } else if (path->untouched_empties == 0) {
        path->untouched_empties = board_empties(vertex->board);
    }
    return true;
}

static void want(Plan *plan, Query query, Path path) {
    Vertex *vertex = query.vertex;
    if (query_is_answered(query) || query_is_running(query))
        return;
    probe_children(plan, vertex);
    bool divide = must_divide(plan, query, path);
    if (divide && query.level > 0 && vertex_side(vertex, query.alpha, query.level - 1) == 0) {
        query.level--;
        want(plan, query, path);
    } else if (!visit(plan, query, &path)) {
        return;
    } else if (divide) {
        if (vertex->edge_count == 0 && enough_ready_jobs(plan)) {
            plan->is_cut_short = true;
            return;
        }
        graph_divide(&plan->graph, vertex, query.level);
        graph_expand(&plan->graph, vertex);
        if (!query_is_answered(query))
            want_children(plan, query, path);
    } else {
        add_ready_job(plan, query, (Window){query.alpha - 1, query.alpha + 1}, path);
    }
}

void schedule(Plan *plan, Query query, int speculation, bool try_whole) {
    if (speculation <= plan->max_speculation)
        want(plan, query,
             (Path){.speculation = speculation, .affinity = NOBODY, .try_whole = try_whole});
}

void schedule_move(Plan *plan, Query query) {
    Path path = {.affinity = NOBODY};
    visit(plan, query, &path);
    graph_expand(&plan->graph, query.vertex);
    want_children(plan, query, path);
}

void schedule_window(Plan *plan, Vertex *vertex, Window window) {
    Bounds proven = vertex_proven(vertex);
    Query query = {vertex, useful_alpha(window, proven.lower, proven.upper, 1), PROOF_LEVEL};
    add_ready_job(plan, query, window, (Path){.affinity = NOBODY});
}

/* A transposition is counted once. */
static double unproven_below(Plan *plan, Query query) {
    Vertex *vertex = query.vertex;
    if (query_is_answered(query) || !first_visit(plan, vertex))
        return 0;
    int side = believed_side(vertex, query.alpha);
    if (vertex->edge_count == 0 || side == 0)
        return predicted_nodes(plan, query);
    Candidate candidates[MAX_MOVES];
    int count = list_candidates(plan, query, candidates);
    double nodes = 0;
    for (int i = 0; i < (side > 0 ? min_int(count, 1) : count); i++)
        nodes += unproven_below(plan, (Query){candidates[i].vertex, -query.alpha, PROOF_LEVEL});
    return nodes;
}

double unproven_nodes(Plan *plan, Vertex *vertex, int alpha) {
    plan->visits++;
    return unproven_below(plan, (Query){vertex, alpha, PROOF_LEVEL});
}
