/* How boards, moves and bounds are spelt in a checkpoint. Each reader refuses what could not have
 * been written, and moves *text past what it has read. */
#ifndef OUTFLANK_CHECKPOINT_NOTATION_H
#define OUTFLANK_CHECKPOINT_NOTATION_H

#include "frame/text.h"
#include "plan/graph.h"

/* 64 squares, with X for the side to move. */
typedef struct BoardText {
    char text[OUTFLANK_POSITION_TEXT_SIZE];
} BoardText;

BoardText spelt_board(Board board);
bool stored_board(const char *text, Board *board);

/* "a1", "pass", or "-" for none. One that is read is legal on the board, or none. */
const char *spelt_move(int move);
bool stored_move(const char **text, Board board, int *move);

/* Even, in order and in range. */
bool make_bounds(int64_t lower, int64_t upper, int move, Bounds *bounds);

/* "MOVE:LOWER:UPPER", after a space unless it is the first. */
void add_bounds_text(Text *text, Bounds bounds);
bool stored_bounds(const char **text, Board board, Bounds *bounds);

#endif
