/* The way down from a position of the input to the one at fault, and how both are shown. */
#ifndef OUTFLANK_CLI_AGAINST_TRAIL_H
#define OUTFLANK_CLI_AGAINST_TRAIL_H

#include "frame/frame.h"

typedef struct Trail {
    outflank_position origin;
    int length;
    int moves[OUTFLANK_MAX_PLIES];
} Trail;

/* The members `origin`, `path` and, for the position at the end, `flips`. */
void json_trail(Text *json, const Trail *trail, const outflank_position *end);

/* A diagram of the position at the end, and the moves to it. */
void add_trail(Text *text, const Trail *trail, const outflank_position *end);

#endif
