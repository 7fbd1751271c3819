/* The proven moves in a stored graph. This header shows nothing of the library's inside. */
#ifndef OUTFLANK_CHECKPOINT_RECALL_H
#define OUTFLANK_CHECKPOINT_RECALL_H

#include "checkpoint/resumable.h"

typedef struct Recall Recall;

/* Null if there can be no graph: without a database, or for a small record. */
Recall *recall_open(Database *database, const outflank_solver *solver,
                    const outflank_position *root);

/* A move that is proven to get at least `bound`, or OUTFLANK_NO_MOVE. Null knows none. */
int recall_move(Recall *recall, const outflank_position *position, int bound);

/* Null is allowed. */
void recall_close(Recall *recall);

#endif
