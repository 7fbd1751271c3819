/* A text that is being read: its options, what its earlier lines said, and what was not read. */
#ifndef OUTFLANK_IO_INPUT_H
#define OUTFLANK_IO_INPUT_H

#include <jansson.h>

#include "io/formats/columns.h"
#include "io/formats/recognise.h"
#include "io/text/source.h"

/* What the last record may have under it. */
typedef enum Remarks {
    NO_REMARKS,
    CAPTIONS,
    FREE_TEXT, /* as in a .pos file */
    LATE_SIDE  /* which a live source was not kept waiting for, since the options gave one */
} Remarks;

typedef struct Fields {
    Field *at;
    size_t count, capacity;
} Fields;

typedef struct Table {
    char delimiter; /* 0 before any header */
    bool has_record;
    char *names; /* one after another */
    Fields fields;
} Table;

/* The lines before the first record. */
typedef struct Preamble {
    bool is_over;
    bool is_refused;
    int title_count; /* of those that were taken for a title */
    uint64_t title_line;
    Excerpt title;
} Preamble;

/* A game that stopped before its end, on the line above. */
typedef struct OpenGame {
    int moves; /* 0 if there is none */
    uint64_t line;
    outflank_position position;
} OpenGame;

/* Starts as all zeros, but for the options and `side_above`. */
typedef struct Input {
    outflank_format format;         /* named, or OUTFLANK_FORMAT_AUTO */
    const outflank_position *start; /* of games that do not give their own, or null */
    int side;                       /* of positions that do not give their own, or ANY_SIDE */
    Columns columns;

    bool ended;
    Preamble preamble;
    uint64_t text_lines, good_records; /* the first are a title, or prose */
    bool is_foreign; /* the last error was for text that is nothing like a record */
    bool in_prose;   /* such text has had its error since the last record */
    Remarks remarks;
    int side_above; /* or ANY_SIDE */
    uint64_t side_line;
    int blank_rows_above;
    ColumnOrder last_letters;
    OpenGame open_game;
    outflank_record postponed; /* a bad one that comes next, if it has an error */
    Table table;
    bool in_array; /* of JSON objects */
    Fields members;

    json_t *noted; /* the names of what was reported as unread */
    char note[OUTFLANK_NOTE_SIZE];
    bool has_spoiled_name;
    char *room; /* for the text of one record */
    Source source;
} Input;

void input_release(Input *input);

/* Room for OUTFLANK_MAX_RECORD_BYTES and a terminator, or null. */
char *input_room(Input *input);

/* False if memory ran out. */
bool add_field(Fields *fields, Field field);

/* The side of a position that gives none, or ANY_SIDE. */
static inline int default_side(const Input *input) {
    return input->side_above != ANY_SIDE ? input->side_above : input->side;
}

/* Reports a part of the input, such as one of the "columns", as unread: once for each name. */
void note_unread(Input *input, const char *parts, Span name);

/* Accounts for the text that follows what was understood of a record. It is an error if it could be
 * part of a record; else it is the record's name, or is reported as unread. */
outflank_status take_rest(Input *input, const char *rest, outflank_record *record);

/* Folds the source's line by fold_typing, unless its format quotes names, which must stay whole. */
void fold_line(Source *source);

/* The next line that is neither blank nor a comment, folded, for a record that may go on there.
 * Null at the end or before a cut line. `with_rows` lets a diagram have its blank rows. */
const char *next_typed_line(Source *source, bool with_rows);

#endif
