/* The parsers of the text formats. Each read_ function is given the first line of a record, and
 * takes any further ones from the source. It gives OUTFLANK_END if no record starts there. */
#ifndef OUTFLANK_FORMATS_PARSERS_H
#define OUTFLANK_FORMATS_PARSERS_H

#include <stdlib.h>

#include "io/formats/columns.h"
#include "io/formats/diagram_row.h"
#include "io/formats/recognise.h"
#include "io/formats/replay.h"

#define ONLY_NUMBERS                                                                             \
    "the line holds only numbers: give --format indexes if they are moves, with a1 as 0; write " \
    "a board in X, O and -"

#define SPREADSHEET_ERROR                                                                   \
    "'%s' is what a spreadsheet makes of a board that starts with -, which it takes for a " \
    "formula; import that column as text"

/* What the last record may have under it. */
typedef enum Remarks { NO_REMARKS, CAPTIONS, POS_REMARKS } Remarks;

typedef struct Input {
    /* The options. */
    outflank_format format;         /* forced, or OUTFLANK_FORMAT_AUTO */
    const outflank_position *start; /* of games that do not give their own, or null */
    int side;                       /* of positions that do not give their own, or ANY_SIDE */
    Columns columns;

    /* What earlier lines said. */
    Remarks remarks;
    int side_above; /* or ANY_SIDE */
    int blank_rows_above;
    ColumnOrder last_letters;
    bool in_array; /* of JSON objects */

    char *room; /* for a record of many lines, made on first need */
    Source source;
} Input;

typedef outflank_status Parser(Input *input, const char *line, outflank_record *record);

Parser read_position_line; /* OBF, Zebra, .pos, and a game from a set-up position */
Parser read_fen;
Parser read_hex;
Parser read_transcript;
Parser read_indexes;
Parser read_listing;
Parser read_diagram;
Parser read_json;
Parser read_pgn;
Parser read_tree; /* GGF and SGF */

/* Makes the room, of OUTFLANK_MAX_RECORD_BYTES and a terminator. */
static inline outflank_status need_room(Input *input, outflank_record *record) {
    if (!input->room && !(input->room = malloc(OUTFLANK_MAX_RECORD_BYTES + 1)))
        return record_refuse(record, OUTFLANK_ERROR_MEMORY, "out of memory");
    return OUTFLANK_OK;
}

/* `side` stands in for a missing one, and may be ANY_SIDE. */
outflank_status parse_fen(const char *text, int side, outflank_record *record);
outflank_status parse_hex(const char *text, outflank_format order, int side,
                          outflank_record *record);

/* The rest of a position's line. `in_columns` says that its semicolons are not Edax's. */
outflank_status parse_after_side(const char *text, bool in_columns, outflank_record *record);

/* Scored moves such as A2:+38, and then a name. */
bool looks_like_answer(const char *text);
outflank_status take_answers(const char *text, outflank_record *record);

/* One JSON object. */
outflank_status parse_json(const Input *input, const char *text, outflank_record *record);

/* A whole GGF or SGF game, from bracket to bracket. It writes over the text. */
outflank_status parse_tree(char *text, const outflank_position *start, outflank_record *record);

/* Each plays the moves of a text, and takes what follows them as the name. */
outflank_status play_transcript(Replay *replay, const char *text);
outflank_status play_indexes(Replay *replay, const char *text);

/* `numbers` gives the move played on each square, or 0. */
outflank_status play_score_sheet(const Squares *squares, const uint8_t numbers[64], int side,
                                 outflank_record *record);

/* Plays a word that is all moves, move numbers and dashes. Returns false, having played nothing,
 * if the word is something else. */
bool play_word(Replay *replay, Span word, outflank_status *status);

/* One piece of such a word. `move` is OUTFLANK_NO_MOVE for a piece that is not one. */
const char *scan_piece(const char *text, int *move);

#endif
