/* The tokens that all formats share: moves, sides and boards. Each scan_ function returns the end
 * of what it read, or null. */
#ifndef OUTFLANK_FORMATS_NOTATION_H
#define OUTFLANK_FORMATS_NOTATION_H

#include "io/formats/squares.h"

const char *scan_square(const char *text, int *square);

/* A square, or a pass in any of its spellings. */
const char *scan_move(const char *text, int *move);

/* The start of the first two squares in a row, or null. */
const char *find_moves(const char *text);

/* A word such as "moves" or "transcript", with any colon. */
const char *scan_moves_label(const char *text);

/* A disc or a colour's name, whatever follows it. */
const char *scan_colour(const char *text, int *side);

/* A colour as a word of its own, or a phrase such as "Black to move" or "turn: O". */
const char *scan_side(const char *text, int *side);

/* Finds such a phrase anywhere in the text. */
bool find_side_phrase(const char *text, int *side);

/* A board in one line, and the side if that follows. */
typedef struct BoardText {
    Squares squares;
    int side; /* or ANY_SIDE */
    const char *end;
} BoardText;

/* 64 squares, run together or in even groups. */
outflank_status parse_board(const char *text, BoardText *board, outflank_record *record);

/* Makes the record's position. `side` stands in for a missing one, and may be ANY_SIDE. */
outflank_status settle_board(const BoardText *board, int side, outflank_record *record);

/* Both, for a board that must have its side. */
outflank_status parse_position(const char *text, outflank_record *record);

#endif
