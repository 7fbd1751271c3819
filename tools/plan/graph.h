/* The top of the tree as a graph: one vertex to a position, however it is reached, with what is
 * known of its score. What is learnt of a vertex flows up to all its parents.
 * Running out of memory ends the program, as in the rest of the command. */
#ifndef OUTFLANK_PLAN_GRAPH_H
#define OUTFLANK_PLAN_GRAPH_H

#include "engine/survey.h"

typedef struct Bounds {
    int8_t lower, upper;
    uint8_t move; /* achieves `lower`; NO_MOVE only if that is -64 or the game is over */
} Bounds;

#define NO_BOUNDS ((Bounds){-MAX_SCORE, MAX_SCORE, NO_MOVE})

enum { NOBODY = -1 };

typedef struct Vertex Vertex;

typedef struct Edge {
    Vertex *parent, *child;
    struct Edge *next_to_child;
    int move; /* a square or PASS */
} Edge;

struct Vertex {
    Board board;

    /* Only known[SURVEY_PROOF] is proven. Each level lies within the one above it: knowledge flows
     * down the levels, and never up. */
    Bounds known[SURVEY_LEVELS];

    uint8_t split_from; /* the lowest level at which it is split, or SURVEY_LEVELS */
    bool changed;       /* it is on the graph's list of changes */
    int edge_count;     /* 0 until it is expanded */
    Edge *edges;
    Edge *parents;
    Vertex *next_in_bucket, *next_changed;

    /* The planner's notes: see agenda.c. */
    struct {
        int home;          /* the worker whose table knows it best, or NOBODY */
        Bits running;      /* a bit for each alpha that has a job under way */
        int highest_level; /* at which it has been wanted */
        Vertex *reached_from;
        uint64_t visit;
        int priced_alpha; /* 0 until it is priced */
        float chance_above, nodes_below, nodes_above;
    } notes;
};

typedef struct Graph {
    Vertex **buckets;
    size_t bucket_count, vertex_count;
    Vertex *changed;
    uint64_t news; /* counts the changes */
} Graph;           /* starts as {0} */

void graph_free(Graph *graph);

/* Finds or adds. A vertex stays where it is until the graph is freed. */
Vertex *graph_vertex(Graph *graph, Board board);

/* Gives it an edge for each legal move, or one for a forced pass, or none if the game is over. */
void graph_expand(Graph *graph, Vertex *vertex);

/* The vertex after a legal move or a forced pass. It expands the parent. */
Vertex *graph_child(Graph *graph, Vertex *vertex, int move);

/* Adds bounds found at a level. */
void graph_learn(Graph *graph, Vertex *vertex, int level, Bounds bounds);

/* Notes that jobs of this level and above are too long, and must be split. */
void graph_split(Graph *graph, Vertex *vertex, int level);

/* Each vertex that has changed since it was last given, and then null. */
Vertex *graph_take_changed(Graph *graph);

/* What a finished search says. */
static inline Bounds bounds_found(int alpha, int score, int move) {
    return score > alpha ? (Bounds){(int8_t)score, MAX_SCORE, (uint8_t)move}
                         : (Bounds){-MAX_SCORE, (int8_t)score, NO_MOVE};
}

static inline Bounds vertex_proven(const Vertex *vertex) {
    return vertex->known[SURVEY_PROOF];
}

/* +1 if that level has the score above alpha, -1 if below, and 0 if it does not say. */
static inline int vertex_side(const Vertex *vertex, int alpha, int level) {
    return (vertex->known[level].lower > alpha) - (vertex->known[level].upper < alpha);
}

#endif
