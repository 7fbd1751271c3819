/* Moves as text: in a row, with or without separators, numbers and passes. */
#ifndef OUTFLANK_IO_MOVES_H
#define OUTFLANK_IO_MOVES_H

#include "io/notation/replay.h"

const char *scan_square(const char *text, int *square);

/* A square, or a pass in any of its spellings. */
const char *scan_move(const char *text, int *move);

/* A move, or else something that stands among moves, such as a number: then OUTFLANK_NO_MOVE. */
const char *scan_piece(const char *text, int *move);

/* A word such as "moves" or "transcript", with any colon. */
const char *scan_moves_label(const char *text);

/* Where the text stops being pieces and separators. */
const char *moves_end(const char *text);

/* The first square that another follows, or null. */
const char *find_moves(const char *text);

/* All the squares that the text names, in whatever role. */
Bits squares_in(const char *text);

/* Whether the text starts with a first move from the standard start. */
bool starts_with_opening(const char *text);

/* Plays a word that is all pieces. */
outflank_status play_word(Replay *replay, Span word);

/* Plays one move or more, and moves `text` to what follows: nothing, a comment or a name. */
outflank_status play_transcript(Replay *replay, const char **text);

/* The same for moves as numbers, in OUTFLANK_FORMAT_INDEXES or _TOKENS. Other formats refuse them.
 */
outflank_status play_numbers(Replay *replay, outflank_format format, const char **text);

static inline bool has_moves_as_numbers(outflank_format format) {
    return format == OUTFLANK_FORMAT_INDEXES || format == OUTFLANK_FORMAT_TOKENS;
}

#endif
