/* The parsers of the text formats. Each read_ function is given the first line of a record, and
 * takes any further ones from the source. */
#ifndef OUTFLANK_FORMATS_PARSERS_H
#define OUTFLANK_FORMATS_PARSERS_H

#include "formats/recognise.h"
#include "formats/replay.h"
#include "formats/source.h"
#include "formats/text.h"

typedef struct Input {
    const outflank_position *start; /* of games that do not give their own, or null */
    bool after_pos;                 /* in the free text that ends an FFO .pos file */
    char *tree;                     /* room for a GGF or SGF game, made on first need */
    Source source;
} Input;

typedef outflank_status Parser(Input *input, const char *line, outflank_record *record);

Parser read_position_line; /* OBF, Zebra, .pos, and a game from a set-up position */
Parser read_fen;
Parser read_transcript;
Parser read_diagram;
Parser read_json;
Parser read_pgn;
Parser read_tree; /* GGF and SGF */

/* A whole GGF or SGF game, from bracket to bracket. It writes over the text. */
outflank_status parse_tree(char *text, const outflank_position *start, outflank_record *record);

/* Plays the moves of one line, and takes what follows them as the name. */
outflank_status play_transcript(Replay *replay, const char *text);

/* Plays a word that is all moves, move numbers and dashes. Returns false, having played nothing,
 * if the word is something else. */
bool play_word(Replay *replay, Span word, outflank_status *status);

#endif
