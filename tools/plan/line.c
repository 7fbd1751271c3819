#include "plan/line.h"

#include "board/moves.h"
#include "plan/agenda.h"

static int any_move(Board board) {
    Bits moves = board_moves(board);
    return moves ? first_bit(moves) : board_game_over(board) ? NO_MOVE : PASS;
}

int proven_move(const Vertex *vertex) {
    Bounds proven = vertex_proven(vertex);
    return proven.upper == -MAX_SCORE ? any_move(vertex->board) : proven.move;
}

/* From each position of the line, any move proven to reach the score is optimal. Returns the
 * question that would give the first missing one, or a job with no vertex. */
static Job follow(Plan *plan, outflank_result *result) {
    Vertex *vertex = plan->root;
    int score = vertex_proven(vertex).lower;
    for (result->pv_length = 0; !board_game_over(vertex->board); score = -score) {
        if (vertex_proven(vertex).lower < score)
            return (Job){vertex, score - 1, SURVEY_PROOF};
        int move = score == -MAX_SCORE ? any_move(vertex->board) : vertex_proven(vertex).move;
        result->pv[result->pv_length++] = (uint8_t)move;
        Vertex *child = graph_child(&plan->graph, vertex, move);
        if (child->notes.home == NOBODY)
            child->notes.home = vertex->notes.home;
        vertex = child;
    }
    return (Job){0};
}

void line_pursue(Plan *plan) {
    Bounds proven = vertex_proven(plan->root);
    if (proven.lower != proven.upper || plan->flags & OUTFLANK_NO_PV)
        return;
    outflank_result line;
    Job missing = follow(plan, &line);
    plan->line_end = missing.vertex;
    if (missing.vertex)
        agenda_add(plan, missing, 0, true);
}

bool line_read(Plan *plan, outflank_result *result) {
    if (!follow(plan, result).vertex)
        return true;
    result->pv_length = 0;
    return false;
}
