/* A position with the move that led to it, and the ways to draw it. */
#ifndef OUTFLANK_CLI_SHOW_PICTURE_H
#define OUTFLANK_CLI_SHOW_PICTURE_H

#include "frame/frame.h"

typedef struct Picture {
    outflank_position position;
    int last_move; /* a square, or OUTFLANK_NO_MOVE */
    uint64_t flips;
} Picture;

/* "Black to move", and whether it must pass or the game is over. */
void add_turn(Text *text, const outflank_position *position);

/* A diagram for a terminal, which reads back as the same position. */
void add_diagram(Text *text, const Picture *picture);

void add_svg(Text *svg, const Picture *picture);

#endif
