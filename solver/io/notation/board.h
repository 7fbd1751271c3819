/* The side to move, and a board of 64 squares in one line. A function named parse_ moves `text`
 * past what it understood. */
#ifndef OUTFLANK_IO_BOARD_H
#define OUTFLANK_IO_BOARD_H

#include "io/notation/squares.h"

/* A colour as a word of its own, or a phrase such as "Black to move" or "turn: O". */
const char *scan_side(const char *text, int *side);

/* Where such a phrase first stands in the text, or null. */
const char *find_side_phrase(const char *text, int *side);

/* Whether the line is a colour, or holds such a phrase. */
bool is_side_line(const char *line, int *side);

/* Whether the text after a board starts with what a slip makes of a side. */
bool may_be_damaged_side(const char *text);

/* The squares, run together or in even groups, and the side if it follows; else ANY_SIDE. */
outflank_status parse_board(const char **text, Squares *squares, int *side,
                            outflank_record *record);

/* Makes the record's position from those. `rest` is the text that follows them. */
outflank_status settle_board(const Squares *squares, int own_side, int default_side,
                             const char *rest, outflank_record *record);

/* Both steps. `side` stands in for a missing one, and may be ANY_SIDE. */
outflank_status parse_position(const char **text, int side, outflank_record *record);

#endif
