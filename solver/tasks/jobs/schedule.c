/* A query that is too large for a job is first asked at
 * the level below. If that finds a move that cuts, only that move is followed; if it finds none,
 * all are. When an estimate proves wrong the bounds change, and the next review takes another way.
 */
#include "tasks/jobs/schedule.h"

#include <math.h>
#include <string.h>

#include "board/moves.h"
#include "tasks/jobs/prices.h"

/* Smaller positions take microseconds, whatever the evaluator says. */
enum { DIVIDES_FROM_EMPTIES = 10 };

/* The most subproblems that are listed at a frontier before some have been imported. */
enum { WIDEST_FRONTIER = 1 << 17 };

/* A move with less chance than this of a cutoff is not worth waiting for. */
#define LIKELY_CUT_CHANCE 0.25

/* So many workers cannot be kept busy by one level at a time. */
enum { OVERLAPS_FROM_WORKERS = 64 };

/* To keep reviews a small share of the time, each thread searches this many nodes between two of
 * them for each vertex that one visits. */
enum { NODES_TO_A_VISIT = 300 };

bool schedule_create(Schedule *schedule, Root *root, int workers, int worker_threads) {
    *schedule = (Schedule){.root = root,
                           .workers = workers,
                           .worker_threads = worker_threads,
                           .job_nodes = INFINITY,
                           .max_speculation =
                               workers >= OVERLAPS_FROM_WORKERS ? MOST_SPECULATION : workers > 1,
                           .frontier = NO_FRONTIER};
    return offers_create(&schedule->offers, root, workers);
}

void schedule_free(Schedule *schedule) {
    offers_free(&schedule->offers);
}

void schedule_set_frontier(Schedule *schedule, int empties) {
    schedule->frontier = empties;
    schedule->offers.never_divided = true;
}

static bool overlaps_levels(const Schedule *schedule) {
    return schedule->max_speculation == MOST_SPECULATION;
}

static bool at_frontier(const Schedule *schedule, const Vertex *vertex) {
    return board_empties(vertex->board) <= schedule->frontier;
}

/* How a query was reached. See ReadyJob. */
typedef struct Path {
    Vertex *parent;
    int speculation, affinity, untouched_empties;
    bool try_whole; /* a table probably has the answer, so divide it only after an overrun */
} Path;

static void add_ready_job(Schedule *schedule, Query query, Window window, Path path) {
    offers_add(&schedule->offers, (ReadyJob){.query = query,
                                             .window = window,
                                             .speculation = path.speculation,
                                             .affinity = path.affinity,
                                             .untouched_empties = path.untouched_empties,
                                             .checked_at = UINT64_MAX});
}

/* What the store has proven of a child would be lost on a job for the whole parent. */
static void probe_children(Schedule *schedule, Vertex *vertex) {
    outflank_store *store = schedule->root->graph->store;
    if (!store || vertex->notes.children_probed || vertex->known.divided_from < LEVELS ||
        board_empties(vertex->board) <= max_int(OUTFLANK_LARGEST_UNPLANNED, schedule->frontier))
        return;
    vertex->notes.children_probed = true;
    Knowledge known = knowledge_of(no_bounds());
    Bits moves = board_moves(vertex->board);
    do {
        Board board = board_play(vertex->board, moves ? take_bit(&moves) : PASS);
        outflank_position child = position_of(board, !vertex->side);
        graph_check(schedule->root->graph, store->calls->read_position(store, &child, &known));
    } while (moves && !bounds_say_anything(known.at[PROOF_LEVEL]));
    if (bounds_say_anything(known.at[PROOF_LEVEL])) {
        graph_divide(schedule->root->graph, vertex, PROOF_LEVEL);
        graph_expand(schedule->root->graph, vertex);
    }
}

static bool must_divide(const Schedule *schedule, Query query, Path path) {
    if (schedule->frontier != NO_FRONTIER)
        return query.level == PROOF_LEVEL && !at_frontier(schedule, query.vertex);
    return query.level >= query.vertex->known.divided_from ||
           (!path.try_whole && board_empties(query.vertex->board) >= DIVIDES_FROM_EMPTIES &&
            predicted_nodes(root_evaluator(schedule->root), query) > schedule->job_nodes);
}

/* With so many jobs to choose from, further dividing can wait. A position far beyond reach would
 * otherwise fill the memory with its plan. */
static bool enough_ready_jobs(const Schedule *schedule) {
    return schedule->offers.heap_count >=
           (schedule->frontier == NO_FRONTIER ? 64 + 16 * schedule->workers : WIDEST_FRONTIER);
}

static void want(Schedule *schedule, Query query, Path path);

/* Speculates on the next level for the moves that have failed at this one. They will be needed
 * there, unless another move cuts. */
static void want_next_level(Schedule *schedule, Query query, Path path) {
    path.speculation++;
    for (int i = 0; i < query.vertex->edge_count && path.speculation <= schedule->max_speculation;
         i++) {
        Query reply = {query.vertex->edges[i].child, -query.alpha, query.level};
        while (reply.level <= PROOF_LEVEL &&
               vertex_side(reply.vertex, reply.alpha, reply.level) > 0)
            reply.level++;
        if (reply.level > query.level && reply.level <= PROOF_LEVEL)
            want(schedule, reply, path);
    }
}

static void want_children(Schedule *schedule, Query query, Path path) {
    Candidate candidates[MAX_MOVES];
    int count = list_candidates(root_evaluator(schedule->root), query, candidates);
    bool fails_low = believed_side(query.vertex, query.alpha) < 0;
    path.parent = query.vertex;
    path.try_whole = false;
    if (overlaps_levels(schedule) && fails_low && query.level < PROOF_LEVEL)
        want_next_level(schedule, query, path);
    for (int i = 0; i < count && path.speculation <= schedule->max_speculation; i++) {
        const Candidate *candidate = &candidates[i];
        Query reply = {candidate->vertex, -query.alpha, query.level};
        if (candidate->side < 0) {
            want(schedule, reply, path);
            return;
        }
        /* In search of another move that cuts, a cheaper level picks the one to prove. */
        bool searching = !fails_low && candidate->side == 0;
        if (!fails_low && candidates[0].side == 0 && !searching)
            return;
        reply.level -= searching && reply.level > 0;
        bool likely_cut = 1 - candidate->price.chance_above > LIKELY_CUT_CHANCE;
        want(schedule, reply, path);
        path.speculation += searching && likely_cut;
    }
}

/* A vertex is visited once for each query, and again after a change or with less speculation. */
static bool visit(Schedule *schedule, Query query, Path *path) {
    Vertex *vertex = query.vertex;
    if (vertex->listed_in != schedule->review)
        memset(vertex->listed, 0, sizeof vertex->listed);
    vertex->listed_in = schedule->review;
    Bits *listed = vertex->listed[query.level];
    if (listed[path->speculation] & alpha_bit(query.alpha))
        return false;
    for (int speculation = path->speculation; speculation <= MOST_SPECULATION; speculation++)
        listed[speculation] |= alpha_bit(query.alpha);
    schedule->visits++;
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

static void want(Schedule *schedule, Query query, Path path) {
    Vertex *vertex = query.vertex;
    if (query_is_answered(query) || query_is_running(query))
        return;
    probe_children(schedule, vertex);
    bool divide = must_divide(schedule, query, path);
    if (divide && query.level > 0 && vertex_side(vertex, query.alpha, query.level - 1) == 0) {
        query.level--;
        want(schedule, query, path);
    } else if (!visit(schedule, query, &path)) {
        return;
    } else if (divide) {
        if (vertex->edge_count == 0 && enough_ready_jobs(schedule)) {
            schedule->is_cut_short = true;
            return;
        }
        graph_divide(schedule->root->graph, vertex, query.level);
        graph_expand(schedule->root->graph, vertex);
        if (!query_is_answered(query))
            want_children(schedule, query, path);
    } else {
        add_ready_job(schedule, query, (Window){query.alpha - 1, query.alpha + 1}, path);
    }
}

static void want_question(Schedule *schedule, const Question *question, Query query) {
    Path path = {.affinity = NOBODY, .try_whole = question->wants_move};
    if (question->wants_move && query_is_answered(query)) {
        visit(schedule, query, &path);
        graph_expand(schedule->root->graph, query.vertex);
        want_children(schedule, query, path);
    } else if (at_frontier(schedule, query.vertex)) {
        query.level = PROOF_LEVEL;
        add_ready_job(schedule, query, question->window, path);
    } else {
        want(schedule, query, path);

        /* The next question is speculation, but a round at a frontier is too slow to wait for. */
        bool is_frontier_proof = schedule->frontier != NO_FRONTIER && query.level == PROOF_LEVEL;
        path.speculation = !overlaps_levels(schedule) && !is_frontier_proof;
        query.alpha = question->next_alpha;
        if (query.alpha != NO_ALPHA && path.speculation <= schedule->max_speculation)
            want(schedule, query, path);
    }
}

/* Expanding a vertex can answer its query, through a transposition, the store or the end of the
 * game, and what was listed by then may no longer be wanted. */
static void list_until_settled(Schedule *schedule, bool afresh) {
    Root *root = schedule->root;
    uint64_t changes;
    do {
        if (afresh) {
            offers_clear(&schedule->offers);
            schedule->review++;
            schedule->visits = 0;
            schedule->is_cut_short = false;
        }
        root_update(root);
        changes = root->graph->change_count;
        for (int i = 0; i < root->open_count; i++)
            want_question(schedule, &root->questions[i], root->queries[i]);
    } while (changes != root->graph->change_count && root->graph->status == OUTFLANK_OK);
    if (root->graph->status != OUTFLANK_OK)
        offers_clear(&schedule->offers);
}

void schedule_review(Schedule *schedule, uint64_t nodes) {
    list_until_settled(schedule, true);
    for (int i = 0; i < schedule->offers.ready_count; i++)
        schedule->offers.ready[i].checked_at = schedule->root->graph->change_count;
    schedule->questions = root_digest(schedule->root);
    schedule->review_due =
        nodes + schedule->visits * NODES_TO_A_VISIT * schedule->workers * schedule->worker_threads;
}

bool schedule_catch_up(Schedule *schedule, uint64_t nodes, bool any_running) {
    if (nodes >= schedule->review_due || schedule->frontier != NO_FRONTIER)
        return false;
    list_until_settled(schedule, false);
    /* Only a review may find that there is nothing left to do. */
    bool must_have_offer = schedule->is_cut_short || !any_running;
    return schedule->questions == root_digest(schedule->root) &&
           (!must_have_offer || offers_choose(&schedule->offers, NOBODY));
}
