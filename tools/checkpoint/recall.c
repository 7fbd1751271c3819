#include "checkpoint/recall.h"

#include <stdlib.h>

#include "checkpoint/checkpoint.h"
#include "frame/report.h"

struct Recall {
    Plan *plan;
};

Recall *recall_open(Database *database, const outflank_solver *solver,
                    const outflank_position *root) {
    if (!database || outflank_empties(root) <= LARGEST_UNSPLIT_RECORD)
        return NULL;
    Recall *recall = must_have(malloc(sizeof *recall));
    recall->plan =
        account_resume(&(Account){.database = database, .board = board_of(root)}, solver);
    return recall;
}

int recall_move(Recall *recall, const outflank_position *position, int bound) {
    if (!recall)
        return NO_MOVE;
    Bounds proven = vertex_proven(graph_vertex(&recall->plan->graph, board_of(position)));
    return proven.lower >= bound ? proven.move : NO_MOVE;
}

void recall_close(Recall *recall) {
    if (recall)
        plan_destroy(recall->plan);
    free(recall);
}
