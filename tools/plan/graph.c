#include "plan/graph.h"

#include <stdlib.h>

#include "board/moves.h"
#include "frame/report.h"

void graph_free(Graph *graph) {
    for (size_t i = 0; i < graph->bucket_count; i++)
        for (Vertex *vertex = graph->buckets[i], *next; vertex; vertex = next) {
            next = vertex->next_in_bucket;
            free(vertex->edges);
            free(vertex);
        }
    free(graph->buckets);
    *graph = (Graph){0};
}

static Vertex **bucket_of(const Graph *graph, Board board) {
    return &graph->buckets[(board_hash(board) >> 32) % graph->bucket_count];
}

static void insert(Graph *graph, Vertex *vertex) {
    Vertex **bucket = bucket_of(graph, vertex->board);
    vertex->next_in_bucket = *bucket;
    *bucket = vertex;
}

static void grow(Graph *graph) {
    Graph old = *graph;
    graph->bucket_count = 4 * old.bucket_count + 64;
    graph->buckets = must_have(calloc(graph->bucket_count, sizeof(Vertex *)));
    for (size_t i = 0; i < old.bucket_count; i++)
        for (Vertex *vertex = old.buckets[i], *next; vertex; vertex = next) {
            next = vertex->next_in_bucket;
            insert(graph, vertex);
        }
    free(old.buckets);
}

Vertex *graph_vertex(Graph *graph, Board board) {
    if (graph->vertex_count == graph->bucket_count)
        grow(graph);
    for (Vertex *vertex = *bucket_of(graph, board); vertex; vertex = vertex->next_in_bucket)
        if (board_equal(vertex->board, board))
            return vertex;
    Vertex *vertex = must_have(malloc(sizeof *vertex));
    *vertex = (Vertex){.board = board, .split_from = SURVEY_LEVELS, .notes.home = NOBODY};
    Bounds bounds = NO_BOUNDS;
    if (board_game_over(board))
        bounds.lower = bounds.upper = (int8_t)board_final_score(board);
    for (int level = 0; level < SURVEY_LEVELS; level++)
        vertex->known[level] = bounds;
    insert(graph, vertex);
    graph->vertex_count++;
    return vertex;
}

static void note_change(Graph *graph, Vertex *vertex) {
    graph->news++;
    if (vertex->changed)
        return;
    vertex->changed = true;
    vertex->next_changed = graph->changed;
    graph->changed = vertex;
}

Vertex *graph_take_changed(Graph *graph) {
    Vertex *vertex = graph->changed;
    if (vertex) {
        graph->changed = vertex->next_changed;
        vertex->changed = false;
    }
    return vertex;
}

/* A guess that contradicts a higher level is dropped. */
static void overrule(Bounds *guess, Bounds higher) {
    if (guess->lower <= higher.lower || guess->lower > higher.upper) {
        guess->lower = higher.lower;
        guess->move = higher.move;
    }
    if (guess->upper > higher.upper || guess->upper < higher.lower)
        guess->upper = higher.upper;
}

/* Within a level the bounds only narrow, even where guesses disagree, so every pass comes to an
 * end. True if they did narrow. */
static bool narrow(Vertex *vertex, int level, Bounds fresh) {
    Bounds *known = &vertex->known[level];
    int lower = clamp_int(fresh.lower, known->lower, known->upper);
    int upper = clamp_int(fresh.upper, lower, known->upper);
    if (lower == known->lower && upper == known->upper)
        return false;
    *known =
        (Bounds){(int8_t)lower, (int8_t)upper, lower > known->lower ? fresh.move : known->move};
    for (; level > 0; level--)
        overrule(&vertex->known[level - 1], vertex->known[level]);
    return true;
}

static Bounds bounds_from_children(const Vertex *vertex, int level) {
    Bounds best = {-MAX_SCORE, -MAX_SCORE, NO_MOVE};
    for (const Edge *edge = vertex->edges; edge < vertex->edges + vertex->edge_count; edge++) {
        Bounds reply = edge->child->known[level];
        best.upper = (int8_t)max_int(best.upper, -reply.lower);
        if (-reply.upper > best.lower) {
            best.lower = (int8_t)-reply.upper;
            best.move = (uint8_t)edge->move;
        }
    }
    return best;
}

/* Takes in what the children say, and passes any news on to the parents. */
static void gather(Graph *graph, Vertex *vertex, bool news) {
    for (int level = SURVEY_PROOF; level >= 0 && vertex->edge_count > 0; level--)
        news |= narrow(vertex, level, bounds_from_children(vertex, level));
    if (!news)
        return;
    note_change(graph, vertex);
    for (const Edge *edge = vertex->parents; edge; edge = edge->next_to_child)
        gather(graph, edge->parent, false);
}

/* A move that achieves a lower bound leads to a position with the matching upper one. */
static void tell_child(Graph *graph, const Vertex *vertex, int level, Bounds bounds) {
    for (const Edge *edge = vertex->edges; edge < vertex->edges + vertex->edge_count; edge++)
        if (edge->move == bounds.move)
            graph_learn(graph, edge->child, level,
                        (Bounds){-MAX_SCORE, (int8_t)-bounds.lower, NO_MOVE});
}

void graph_learn(Graph *graph, Vertex *vertex, int level, Bounds bounds) {
    if (!narrow(vertex, level, bounds))
        return;
    if (vertex->edge_count > 0)
        tell_child(graph, vertex, level, bounds);
    gather(graph, vertex, true);
}

void graph_expand(Graph *graph, Vertex *vertex) {
    if (vertex->edge_count > 0 || board_game_over(vertex->board))
        return;
    Bits moves = board_moves(vertex->board);
    vertex->edge_count = max_int(count_bits(moves), 1);
    vertex->edges = must_have(calloc(vertex->edge_count, sizeof(Edge)));
    for (Edge *edge = vertex->edges; edge < vertex->edges + vertex->edge_count; edge++) {
        int move = moves ? take_bit(&moves) : PASS;
        Vertex *child = graph_vertex(graph, board_play(vertex->board, move));
        *edge = (Edge){vertex, child, child->parents, move};
        child->parents = edge;
    }
    for (int level = SURVEY_PROOF; level >= 0; level--)
        tell_child(graph, vertex, level, vertex->known[level]);
    gather(graph, vertex, false);
}

Vertex *graph_child(Graph *graph, Vertex *vertex, int move) {
    graph_expand(graph, vertex);
    return graph_vertex(graph, board_play(vertex->board, move));
}

void graph_split(Graph *graph, Vertex *vertex, int level) {
    if (level >= vertex->split_from)
        return;
    vertex->split_from = (uint8_t)level;
    note_change(graph, vertex);
}
