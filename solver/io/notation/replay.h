/* Builds a record's game move by move, putting in the passes that the input left out. */
#ifndef OUTFLANK_IO_REPLAY_H
#define OUTFLANK_IO_REPLAY_H

#include "io/notation/squares.h"

typedef struct Replay {
    outflank_record *record;
    int moves;       /* so far, without the passes */
    bool may_mirror; /* no start was given, so the first move tells which is meant */
    bool mirrored;
} Replay;

/* With no `start`, the game is from the standard start or its mirror image. */
Replay replay_begin(outflank_record *record, const outflank_position *start);

/* Plays a square or a pass for `side`, or for whoever is to move. */
outflank_status replay_move(Replay *replay, int move, int side);

#endif
