/* The top of the tree as a graph: one vertex to a position, however it is reached, with what is
 * known of its score. What is learnt of a vertex flows up to all its parents. */
#ifndef OUTFLANK_JOBS_GRAPH_H
#define OUTFLANK_JOBS_GRAPH_H

#include "tasks/jobs/contradiction.h"
#include "tasks/jobs/storage.h"

enum { NOBODY = -1, MOST_SPECULATION = 2 };

typedef struct Vertex Vertex;

typedef struct Edge {
    Vertex *parent, *child;
    struct Edge *next_to_child;
    int move; /* a square or PASS */
} Edge;

/* The evaluator's view of a query. */
typedef struct Price {
    int alpha; /* 0 for none */
    float chance_above, nodes_below, nodes_above, sort_key;
} Price;

struct Vertex {
    Board board;
    uint8_t side;
    Knowledge known; /* each level lies within the one above: bounds flow down them, never up */
    bool changed;    /* it is on the graph's list of changes */
    bool questioned; /* see graph_question_assumptions */
    int edge_count;  /* 0 until it is expanded */
    Edge *edges;
    Edge *parents;
    Vertex *next_in_bucket, *next_changed;

    /* The queries whose jobs have been listed since this vertex, or any below it, last changed: a
     * bit for each alpha. They hold only within one review. */
    uint64_t listed_in; /* that review, or 0 */
    Bits listed[LEVELS][MOST_SPECULATION + 1];

    /* The planner's notes: see schedule.c. */
    struct {
        int affinity;      /* the worker whose table knows it best, or NOBODY */
        Bits running;      /* a bit for each alpha that has a job under way */
        int highest_level; /* at which it has been wanted */
        Vertex *reached_from;
        uint64_t visit;
        int ready_index;      /* within one walk over the ready jobs */
        bool children_probed; /* in the store */
        Price prices[2];      /* neighbouring alphas take turns */
    } notes;
};

/* It starts as {0}, or with a store. After a failure it learns nothing more. */
typedef struct Graph {
    outflank_store *store; /* a new vertex starts from what this has */
    Vertex **buckets;
    size_t bucket_count, vertex_count;
    Vertex *changed;
    uint64_t change_count;
    uint64_t walks; /* see first_visit */
    outflank_status status;
    Contradiction contradiction;
} Graph;

void graph_free(Graph *graph);

/* Keeps the first failure. Returns whether there has been none. */
bool graph_check(Graph *graph, outflank_status status);

/* Finds or adds; null after a failure. A vertex stays where it is until the graph is freed. */
Vertex *graph_vertex(Graph *graph, Board board, int side);

/* Gives it an edge for each legal move, or one for a forced pass, or none if the game is over. */
void graph_expand(Graph *graph, Vertex *vertex);

/* The vertex after a legal move or a forced pass; null after a failure. It expands the parent. */
Vertex *graph_child(Graph *graph, Vertex *vertex, int move);

/* Adds bounds found at a level. A proof that contradicts another is a failure. */
void graph_learn(Graph *graph, Vertex *vertex, int level, Bounds bounds);

/* As graph_learn, for what a search has found. The store gets a proof even if an import says more,
 * or the opposite. */
void graph_take_reply(Graph *graph, Vertex *vertex, int level, Bounds bounds);

/* Expands the vertices below this one whose bounds are assumed. Proofs may have come since those
 * were derived, and then replace them. */
void graph_question_assumptions(Graph *graph, Vertex *vertex);

/* Notes that jobs of this level and above are too long, and go to the children instead. */
void graph_divide(Graph *graph, Vertex *vertex, int level);

/* Has the planner look again at this vertex, and at those above it. */
void vertex_touch(Vertex *vertex);

/* Whether it has a store, and proofs that are worth saving. A contradiction casts no doubt on those
 * if an import can be blamed for it. */
bool graph_can_save(const Graph *graph);

/* Writes the vertices that have changed to the store, if it can. */
void graph_save(Graph *graph);

static inline outflank_position vertex_position(const Vertex *vertex) {
    return position_of(vertex->board, vertex->side);
}

static inline Bounds vertex_proven(const Vertex *vertex) {
    return vertex->known.at[PROOF_LEVEL];
}

/* +1 if that level has the score above alpha, -1 if below, and 0 if it does not say. */
static inline int vertex_side(const Vertex *vertex, int alpha, int level) {
    return (vertex->known.at[level].lower > alpha) - (vertex->known.at[level].upper < alpha);
}

#endif
