/* A question that is too large for one job is first asked at the level below. If that finds a move
 * that cuts, only that move is followed; if it finds none, all are. When a guess proves wrong the
 * bounds change, and the next review takes another way. */
#include "plan/agenda.h"

#include <math.h>
#include <stdlib.h>

#include "board/moves.h"
#include "frame/report.h"

/* Smaller positions take microseconds, whatever the evaluator says. */
enum { SPLITS_FROM_EMPTIES = 10 };

/* A move with less chance than this of a cutoff is not worth waiting for. */
#define HOPEFUL_CHANCE 0.25

/* What each level costs, as a share of the proof. */
static const double level_shares[SURVEY_LEVELS] = {0.01, 0.04, 0.2, 1};

/* The cheapest move that is good enough, not the best one. */
static double refutation_rank(double nodes, double chance) {
    return nodes / (chance * chance + 1e-9);
}

static double nodes_of(Impression impression) {
    return exp(fmin(impression.log_nodes, 60));
}

static double likeliest_refutation_nodes(const Plan *plan, Board board, int alpha) {
    double best_rank = INFINITY;
    double nodes = 1;
    Bits moves = board_moves(board);
    do {
        Board child = board_play(board, moves ? take_bit(&moves) : PASS);
        Impression reply = survey_impression(plan->solver, child, -alpha);
        double rank = refutation_rank(nodes_of(reply), 1 - reply.chance_above);
        if (rank < best_rank) {
            best_rank = rank;
            nodes = nodes_of(reply);
        }
    } while (moves);
    return nodes;
}

static void price(const Plan *plan, Vertex *vertex, int alpha) {
    if (vertex->notes.priced_alpha == alpha)
        return;
    Impression impression = survey_impression(plan->solver, vertex->board, alpha);
    vertex->notes.priced_alpha = alpha;
    vertex->notes.chance_above = (float)impression.chance_above;
    vertex->notes.nodes_below = (float)nodes_of(impression);
    vertex->notes.nodes_above = (float)likeliest_refutation_nodes(plan, vertex->board, alpha);
}

/* The lowest level holds all that the others do. */
static int believed_side(const Vertex *vertex, int alpha) {
    return vertex_side(vertex, alpha, 0);
}

double predicted_nodes(const Plan *plan, Job question) {
    Vertex *vertex = question.vertex;
    price(plan, vertex, question.alpha);
    int side = believed_side(vertex, question.alpha);
    double above = side != 0 ? (double)(side > 0) : vertex->notes.chance_above;
    return level_shares[question.level] *
           (above * vertex->notes.nodes_above + (1 - above) * vertex->notes.nodes_below);
}

/* The children that a question still depends on, in the order in which to try them. */
typedef struct Candidate {
    Vertex *vertex;
    int side; /* as believed: below its own alpha, it cuts */
    double rank;
} Candidate;

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    return a->side != b->side ? a->side - b->side : (a->rank > b->rank) - (a->rank < b->rank);
}

static int list_candidates(const Plan *plan, Job question, Candidate *candidates) {
    const Vertex *vertex = question.vertex;
    int alpha = -question.alpha;
    int count = 0;
    for (const Edge *edge = vertex->edges; edge < vertex->edges + vertex->edge_count; edge++) {
        Vertex *child = edge->child;
        if (vertex_side(child, alpha, question.level) != 0)
            continue;
        price(plan, child, alpha);
        double rank = refutation_rank(child->notes.nodes_below, 1 - child->notes.chance_above);
        for (int level = 1; level < question.level; level++)
            if (vertex_side(child, alpha, level) < 0)
                rank *= 1e-6; /* a surer guess, with more of its work done */
        candidates[count++] = (Candidate){child, believed_side(child, alpha), rank};
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    return count;
}

/* How a question was reached. */
typedef struct Path {
    Vertex *parent;
    int doubt, home, claim;
    bool try_whole;
} Path;

static void add_opening(Plan *plan, Job job, Path path) {
    if (plan->opening_count == plan->opening_capacity) {
        plan->opening_capacity = 2 * plan->opening_capacity + 16;
        plan->openings =
            must_have(realloc(plan->openings, plan->opening_capacity * sizeof(Opening)));
    }
    plan->openings[plan->opening_count++] = (Opening){.job = job,
                                                      .nodes = predicted_nodes(plan, job),
                                                      .doubt = path.doubt,
                                                      .home = path.home,
                                                      .claim = path.claim};
}

static bool must_split(const Plan *plan, Job question, Path path) {
    return question.level >= question.vertex->split_from ||
           (!path.try_whole && board_empties(question.vertex->board) >= SPLITS_FROM_EMPTIES &&
            predicted_nodes(plan, question) > plan->grain);
}

/* With so many jobs to choose from, further splitting can wait. A position far beyond reach would
 * otherwise fill the memory with its plan. */
static int enough_openings(const Plan *plan) {
    return 64 + 16 * plan->workers;
}

static void want(Plan *plan, Job question, Path path);

static void want_children(Plan *plan, Job question, Path path) {
    Candidate candidates[MAX_MOVES];
    int count = list_candidates(plan, question, candidates);
    bool fails_low = believed_side(question.vertex, question.alpha) < 0;
    path = (Path){question.vertex, path.doubt, path.home, path.claim, false};
    for (int i = 0; i < count && path.doubt <= plan->max_doubt; i++) {
        const Candidate *candidate = &candidates[i];
        Job reply = {candidate->vertex, -question.alpha, question.level};
        if (candidate->side < 0) {
            want(plan, reply, path);
            return;
        }
        /* In search of another move that cuts, a cheaper level picks the one to prove. */
        bool searching = !fails_low && candidate->side == 0;
        if (!fails_low && candidates[0].side == 0 && !searching)
            return;
        reply.level -= searching && reply.level > 0;
        bool hopeful = 1 - candidate->vertex->notes.chance_above > HOPEFUL_CHANCE;
        want(plan, reply, path);
        path.doubt += searching && hopeful;
    }
}

/* A vertex is visited once for each question put to the graph, or again with less doubt. */
static bool visit(const Plan *plan, Job question, Path *path) {
    Vertex *vertex = question.vertex;
    uint64_t stamp = walk_stamp(plan) | question.level << 8 | (255 - path->doubt);
    if (vertex->notes.visit >= stamp)
        return false;
    vertex->notes.visit = stamp;
    vertex->notes.reached_from = path->parent;
    vertex->notes.highest_level = max_int(vertex->notes.highest_level, question.level);
    if (vertex->notes.home != NOBODY) {
        path->home = vertex->notes.home;
        path->claim = 0;
    } else if (path->claim == 0) {
        path->claim = board_empties(vertex->board);
    }
    return true;
}

static void want(Plan *plan, Job question, Path path) {
    Vertex *vertex = question.vertex;
    if (vertex_side(vertex, question.alpha, question.level) != 0 || job_is_running(question))
        return;
    bool split = must_split(plan, question, path);
    if (split && question.level > 0 &&
        vertex_side(vertex, question.alpha, question.level - 1) == 0) {
        question.level--;
        want(plan, question, path);
    } else if (!visit(plan, question, &path)) {
        return;
    } else if (split) {
        if (question.level < vertex->split_from && plan->opening_count >= enough_openings(plan))
            return;
        graph_split(&plan->graph, vertex, question.level);
        graph_expand(&plan->graph, vertex);
        if (vertex_side(vertex, question.alpha, question.level) == 0)
            want_children(plan, question, path);
    } else {
        add_opening(plan, question, path);
    }
}

void agenda_add(Plan *plan, Job question, int doubt, bool try_whole) {
    plan->visits++;
    if (doubt <= plan->max_doubt)
        want(plan, question, (Path){.doubt = doubt, .home = NOBODY, .try_whole = try_whole});
}

/* A transposition is counted once. */
static double unproven_below(Plan *plan, Job question) {
    Vertex *vertex = question.vertex;
    if (vertex_side(vertex, question.alpha, SURVEY_PROOF) != 0 || !first_visit(plan, vertex))
        return 0;
    int side = believed_side(vertex, question.alpha);
    if (vertex->edge_count == 0 || side == 0)
        return predicted_nodes(plan, question);
    Candidate candidates[MAX_MOVES];
    int count = list_candidates(plan, question, candidates);
    double nodes = 0;
    for (int i = 0; i < (side > 0 ? min_int(count, 1) : count); i++)
        nodes += unproven_below(plan, (Job){candidates[i].vertex, -question.alpha, SURVEY_PROOF});
    return nodes;
}

double unproven_nodes(Plan *plan, Vertex *vertex, int alpha) {
    plan->visits++;
    return unproven_below(plan, (Job){vertex, alpha, SURVEY_PROOF});
}
