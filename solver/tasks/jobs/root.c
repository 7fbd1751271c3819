#include "tasks/jobs/root.h"

#include "board/moves.h"
#include "tasks/estimate/calibration.h"
#include "tasks/jobs/prices.h"
#include "tasks/jobs/provenance.h"

bool root_begin(Root *root, Graph *graph, Evaluator evaluator, const outflank_position *position,
                const outflank_request *request) {
    root->graph = graph;
    root->vertex = graph_vertex(graph, board_of(position), position->side);
    driver_begin(&root->driver, evaluator, board_of(position), request);
    root->driver.policy.every_level = true; /* a job that overruns is divided instead */
    if (root->vertex && root->driver.root.child_count > 0)
        graph_expand(graph, root->vertex);
    if (root->vertex)
        graph_question_assumptions(graph, root->vertex);
    return root->vertex != NULL;
}

/* The root's own for NO_MOVE, and else its child's. Null after a failure. */
static Vertex *vertex_after(const Root *root, int move) {
    return move == NO_MOVE ? root->vertex : graph_child(root->graph, root->vertex, move);
}

/* The worker that proved a position of the line probably has the next one in its table. */
static Vertex *end_of_line(const Root *root) {
    const Line *line = &root->driver.line;
    Vertex *vertex = root->vertex;
    for (int i = 0; i < line->length && vertex; i++) {
        int affinity = vertex->notes.affinity;
        vertex = graph_child(root->graph, vertex, line->moves[i]);
        if (vertex && vertex->notes.affinity == NOBODY)
            vertex->notes.affinity = affinity;
    }
    if (vertex && vertex_proven(vertex).lower != line->score)
        graph_expand(root->graph, vertex); /* it may follow from the children */
    return vertex;
}

static void narrow_goal(Root *root, Goal *goal) {
    const Vertex *vertex = vertex_after(root, goal->reached_by);
    if (!vertex || root->graph->status == OUTFLANK_ERROR_CONTRADICTION)
        return;
    Bounds proven = vertex_proven(vertex);
    goal_narrow(goal, proven.lower, proven.upper, proven.move);
    root->premises |= bounds_premises(proven);
}

/* The graph learns much that the driver never asked: from the store, and through transpositions.
 * Once the score and its move are settled they stay so, since the ties and the line start there. */
static void narrow_goals(Root *root) {
    Driver *driver = &root->driver;
    if (driver_stage(driver) > STAGE_MOVE)
        return;
    root->premises = 0;
    narrow_goal(root, &driver->root);
    for (int i = 0; i < driver->root.child_count; i++)
        narrow_goal(root, &driver->children[i]);
    goal_gather(&driver->root);
}

/* A look-ahead of depth 0, with the move whose position looks worst for the opponent. */
static Answer first_guess(const Evaluator *evaluator, Board board) {
    Answer answer = {.score = evaluator_run(evaluator, board, NO_ALPHA).value, .move = NO_MOVE};
    int lowest = INT16_MAX;
    for (Bits moves = board_moves(board); moves;) {
        int move = take_bit(&moves);
        int value = evaluator_run(evaluator, board_play(board, move), NO_ALPHA).value;
        if (value < lowest) {
            lowest = value;
            answer.move = move;
        }
    }
    return answer;
}

/* False if the graph cannot say. */
static bool find_answer(Root *root, const Question *question, Query query, Answer *answer) {
    if (question->kind == ASK_LOOK_AHEAD) {
        *answer = first_guess(root_evaluator(root), question->board);
        return true;
    }
    Bounds known = query.vertex->known.at[query.level];
    bool above = known.lower > query.alpha;
    bool lacks_move = above && known.move == NO_MOVE && !board_game_over(question->board);
    if (!query_is_answered(query) || (question->wants_move && lacks_move))
        return false;
    *answer = (Answer){.score = above ? known.lower : known.upper, .move = known.move};
    if (!question->goal) /* narrow_goal sees to the others */
        root->premises |= above ? known.lower_premises : known.upper_premises;
    return true;
}

/* Lists the driver's questions. False if the graph answers none of them. */
static bool answer_one(Root *root) {
    root->open_count = driver_questions(&root->driver, root->questions);
    for (int i = 0; i < root->open_count; i++) {
        const Question *question = &root->questions[i];
        Vertex *vertex = question->pass == OUTFLANK_PASS_LINE ? end_of_line(root)
                                                              : vertex_after(root, question->move);
        if (root->graph->status != OUTFLANK_OK)
            return false;
        root->queries[i] = (Query){vertex, question->alpha, question->level};
        Answer answer;
        if (find_answer(root, question, root->queries[i], &answer)) {
            driver_take(&root->driver, question, answer);
            return true;
        }
    }
    return false;
}

void root_update(Root *root) {
    Graph *graph = root->graph;
    uint64_t changes;
    do {
        changes = graph->change_count;
        narrow_goals(root);
    } while (answer_one(root) || changes != graph->change_count);
    if (root->driver.contradicted && graph->status == OUTFLANK_OK) {
        graph->contradiction =
            (Contradiction){"the line of play ends in another score", root->premises};
        graph_check(graph, OUTFLANK_ERROR_CONTRADICTION);
    }
    if (graph->status != OUTFLANK_OK)
        root->open_count = 0;
}

uint64_t root_digest(const Root *root) {
    uint64_t digest = 0;
    for (const Query *query = root->queries; query < root->queries + root->open_count; query++)
        digest +=
            board_hash(query->vertex->board) * (uint64_t)(query->alpha * LEVELS + query->level);
    return digest;
}

static bool leads_to_question(const Root *root, Query query) {
    Vertex *vertex = query.vertex;
    bool is_open = !query_is_answered(query);
    for (int i = 0; i < root->open_count; i++)
        if (root->queries[i].vertex == vertex && (is_open || root->questions[i].wants_move))
            return true;
    if (!is_open || !first_visit(root->graph, vertex))
        return false;
    for (const Edge *edge = vertex->parents; edge; edge = edge->next_to_child) {
        int level = max_int(query.level, edge->parent->notes.highest_level);
        if (leads_to_question(root, (Query){edge->parent, -query.alpha, level}))
            return true;
    }
    return false;
}

bool root_needs(const Root *root, Query query) {
    root->graph->walks++;
    return leads_to_question(root, query);
}

/* One proof on each side of the estimate. */
static double goal_unproven_nodes(const Root *root, const Goal *goal) {
    Vertex *vertex = vertex_after(root, goal->reached_by);
    if (!vertex || goal_decided(goal))
        return 0;
    int below = useful_alpha(goal->window, goal->lower, goal->upper, goal->estimate.discs - 1);
    int above = useful_alpha(goal->window, goal->lower, goal->upper, goal->estimate.discs + 1);
    return unproven_nodes(root_evaluator(root), root->graph, vertex, below) +
           (above == below ? 0 : unproven_nodes(root_evaluator(root), root->graph, vertex, above));
}

double root_unproven_nodes(const Root *root) {
    const Driver *driver = &root->driver;
    double nodes = 0;
    for (int i = 0; i < driver->goal_count; i++)
        nodes += goal_unproven_nodes(root, &driver->goals[i]);
    for (int i = 0; i < root->open_count && driver_stage(driver) == STAGE_TIES; i++)
        nodes += unproven_nodes(root_evaluator(root), root->graph, root->queries[i].vertex,
                                root->queries[i].alpha);
    return nodes;
}

outflank_result root_result(Root *root) {
    root_update(root);
    outflank_result result = driver_result(&root->driver);
    result_add_interval(&root->driver, &result);
    result_rest_on(&result, root->vertex, root->premises);
    return result;
}
