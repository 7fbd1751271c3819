#include "tasks/jobs/graph.h"

#include <stdlib.h>

#include "board/moves.h"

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

bool graph_check(Graph *graph, outflank_status status) {
    if (graph->status == OUTFLANK_OK)
        graph->status = status;
    return graph->status == OUTFLANK_OK;
}

static void *allocate(Graph *graph, size_t count, size_t size) {
    void *memory = calloc(count, size);
    graph_check(graph, memory ? OUTFLANK_OK : OUTFLANK_ERROR_MEMORY);
    return memory;
}

static Vertex **bucket_of(const Graph *graph, Board board) {
    return &graph->buckets[(board_hash(board) >> 32) % graph->bucket_count];
}

static void insert(Graph *graph, Vertex *vertex) {
    Vertex **bucket = bucket_of(graph, vertex->board);
    vertex->next_in_bucket = *bucket;
    *bucket = vertex;
}

static bool grow(Graph *graph) {
    Vertex **old = graph->buckets;
    size_t old_count = graph->bucket_count;
    size_t count = 4 * old_count + 64;
    Vertex **buckets = allocate(graph, count, sizeof(Vertex *));
    if (!buckets)
        return false;
    graph->buckets = buckets;
    graph->bucket_count = count;
    for (size_t i = 0; i < old_count; i++)
        for (Vertex *vertex = old[i], *next; vertex; vertex = next) {
            next = vertex->next_in_bucket;
            insert(graph, vertex);
        }
    free(old);
    return true;
}

static Knowledge first_knowledge(Graph *graph, Board board, int side) {
    if (board_game_over(board))
        return knowledge_of(bounds_of(board_final_score(board), board_final_score(board), NO_MOVE));
    Knowledge known = knowledge_of(no_bounds());
    outflank_position position = position_of(board, side);
    if (graph->store)
        graph_check(graph, graph->store->calls->read_position(graph->store, &position, &known));
    overrule_below(&known, PROOF_LEVEL);
    return known;
}

Vertex *graph_vertex(Graph *graph, Board board, int side) {
    if (graph->vertex_count == graph->bucket_count && !grow(graph))
        return NULL;
    for (Vertex *vertex = *bucket_of(graph, board); vertex; vertex = vertex->next_in_bucket)
        if (board_equal(vertex->board, board))
            return vertex;
    Vertex *vertex = allocate(graph, 1, sizeof *vertex);
    if (!vertex)
        return NULL;
    *vertex = (Vertex){.board = board,
                       .side = (uint8_t)side,
                       .known = first_knowledge(graph, board, side),
                       .notes.affinity = NOBODY};
    insert(graph, vertex);
    graph->vertex_count++;
    return vertex;
}

/* A vertex that is not listed has had its parents touched already, or they never went through it.
 */
void vertex_touch(Vertex *vertex) {
    vertex->listed_in = 0;
    for (const Edge *edge = vertex->parents; edge; edge = edge->next_to_child)
        if (edge->parent->listed_in)
            vertex_touch(edge->parent);
}

static void note_change(Graph *graph, Vertex *vertex) {
    vertex_touch(vertex);
    graph->change_count++;
    if (vertex->changed)
        return;
    vertex->changed = true;
    vertex->next_changed = graph->changed;
    graph->changed = vertex;
}

bool graph_can_save(const Graph *graph) {
    return graph->store && (graph->status == OUTFLANK_OK || graph->contradiction.suspects);
}

static void save_knowledge(Graph *graph, const Vertex *vertex, Knowledge known) {
    if (!graph_can_save(graph))
        return;
    if (graph->contradiction.suspects)
        known = knowledge_of(bounds_without(known.at[PROOF_LEVEL], graph->contradiction.suspects));
    outflank_position position = vertex_position(vertex);
    graph_check(graph, graph->store->calls->write_position(graph->store, &position, &known));
}

void graph_save(Graph *graph) {
    for (Vertex *vertex; (vertex = graph->changed); vertex->changed = false) {
        graph->changed = vertex->next_changed;
        save_knowledge(graph, vertex, vertex->known);
    }
}

static void note_contradiction(Graph *graph, const Vertex *vertex, Bounds fresh) {
    outflank_position position = vertex_position(vertex);
    graph->contradiction = contradiction_between(&position, vertex_proven(vertex), fresh);
    graph_check(graph, OUTFLANK_ERROR_CONTRADICTION);
}

/* Estimates may disagree. They are cut back so that the bounds only narrow, and every pass comes to
 * an end. True if anything changed. */
static bool narrow(Graph *graph, Vertex *vertex, int level, Bounds fresh) {
    Bounds *known = &vertex->known.at[level];
    if (graph->status != OUTFLANK_OK)
        return false;
    if (level < PROOF_LEVEL) {
        int lower = clamp_int(fresh.lower, -MAX_SCORE, known->upper);
        int upper = max_int(fresh.upper, max_int(lower, known->lower));
        fresh = bounds_of(lower, upper, fresh.move);
    } else if (!bounds_agree(*known, fresh)) {
        note_contradiction(graph, vertex, fresh);
        return false;
    }
    if (!bounds_merge(known, fresh))
        return false;
    overrule_below(&vertex->known, level);
    return true;
}

static Bounds bounds_from_children(const Vertex *vertex, int level) {
    Bounds best = bounds_of(-MAX_SCORE, -MAX_SCORE, NO_MOVE);
    for (const Edge *edge = vertex->edges; edge < vertex->edges + vertex->edge_count; edge++) {
        Bounds child = edge->child->known.at[level];
        best.upper = (int8_t)max_int(best.upper, -child.lower);
        best.upper_premises |= child.lower_premises;
        Bounds by_move = bounds_of(-child.upper, MAX_SCORE, edge->move);
        by_move.lower_premises = child.upper_premises;
        if (has_better_lower(by_move, best))
            bounds_take_lower(&best, by_move);
    }
    return best;
}

/* Takes in what the children say, and passes any change on to the parents. */
static void back_up(Graph *graph, Vertex *vertex, bool changed) {
    for (int level = PROOF_LEVEL; level >= 0 && vertex->edge_count > 0; level--)
        changed |= narrow(graph, vertex, level, bounds_from_children(vertex, level));
    if (!changed)
        return;
    note_change(graph, vertex);
    for (const Edge *edge = vertex->parents; edge; edge = edge->next_to_child)
        back_up(graph, edge->parent, false);
}

/* A move that achieves a lower bound leads to a position with the matching upper one. */
static void tell_child(Graph *graph, const Vertex *vertex, int level, Bounds bounds) {
    Bounds implied = bounds_of(-MAX_SCORE, -bounds.lower, NO_MOVE);
    implied.upper_premises = bounds.lower_premises;
    for (const Edge *edge = vertex->edges; edge < vertex->edges + vertex->edge_count; edge++)
        if (edge->move == bounds.move)
            graph_learn(graph, edge->child, level, implied);
}

void graph_learn(Graph *graph, Vertex *vertex, int level, Bounds bounds) {
    if (!narrow(graph, vertex, level, bounds))
        return;
    if (vertex->edge_count > 0)
        tell_child(graph, vertex, level, bounds);
    back_up(graph, vertex, true);
}

void graph_take_reply(Graph *graph, Vertex *vertex, int level, Bounds bounds) {
    graph_learn(graph, vertex, level, bounds);
    if (level == PROOF_LEVEL)
        save_knowledge(graph, vertex, knowledge_of(bounds));
}

void graph_expand(Graph *graph, Vertex *vertex) {
    if (vertex->edge_count > 0 || board_game_over(vertex->board))
        return;
    Bits moves = board_moves(vertex->board);
    int count = max_int(count_bits(moves), 1);
    Edge *edges = allocate(graph, count, sizeof(Edge));
    for (int i = 0; edges && i < count; i++) {
        int move = moves ? take_bit(&moves) : PASS;
        Vertex *child = graph_vertex(graph, board_play(vertex->board, move), !vertex->side);
        edges[i] = (Edge){.parent = vertex, .child = child, .move = move};
    }
    if (!edges || graph->status != OUTFLANK_OK) {
        free(edges);
        return;
    }
    for (Edge *edge = edges; edge < edges + count; edge++) {
        edge->next_to_child = edge->child->parents;
        edge->child->parents = edge;
    }
    vertex->edges = edges;
    vertex->edge_count = count;
    for (int level = PROOF_LEVEL; level >= 0; level--)
        tell_child(graph, vertex, level, vertex->known.at[level]);
    back_up(graph, vertex, false);
}

Vertex *graph_child(Graph *graph, Vertex *vertex, int move) {
    graph_expand(graph, vertex);
    return graph_vertex(graph, board_play(vertex->board, move), !vertex->side);
}

void graph_question_assumptions(Graph *graph, Vertex *vertex) {
    if (vertex->questioned || vertex->known.divided_from == LEVELS ||
        !(bounds_premises(vertex_proven(vertex)) & ASSUMED))
        return;
    vertex->questioned = true;
    graph_expand(graph, vertex);
    for (int i = 0; i < vertex->edge_count; i++)
        graph_question_assumptions(graph, vertex->edges[i].child);
}

void graph_divide(Graph *graph, Vertex *vertex, int level) {
    if (level >= vertex->known.divided_from)
        return;
    vertex->known.divided_from = (uint8_t)level;
    note_change(graph, vertex);
}
