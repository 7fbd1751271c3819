/* The game that a GUI has told the engine about. */
#ifndef OUTFLANK_CLI_PROTOCOLS_HISTORY_H
#define OUTFLANK_CLI_PROTOCOLS_HISTORY_H

#include <outflank.h>

typedef struct History {
    int plies;
    outflank_position after[OUTFLANK_MAX_PLIES + 1]; /* [n]: after n plies, passes included */
    bool implied[OUTFLANK_MAX_PLIES + 1];            /* reached by a pass that nobody sent */
} History;

void history_begin(History *history, outflank_position start);
void history_load(History *history, const outflank_record *record);
const outflank_position *history_now(const History *history);

/* The position with `side` to move, after any forced pass. False if it is not its turn. */
bool history_turn(const History *history, int side, outflank_position *position);

/* Plays for `side`, after the other's forced pass if need be. Once the game is over either side
 * may pass. An illegal move changes nothing. */
bool history_play(History *history, int side, int move);

/* Takes back a move, and the implied pass before it. */
bool history_undo(History *history);

#endif
