/* Tells the formats apart by one line. The tests are loose on purpose: a damaged record must reach
 * the parser that can name the damage, and must never pass for a title or a name. */
#ifndef OUTFLANK_FORMATS_RECOGNISE_H
#define OUTFLANK_FORMATS_RECOGNISE_H

#include "io/formats/source.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

/* The format that a line starts or, though damaged, was meant to; else OUTFLANK_FORMAT_AUTO. */
outflank_format recognise_line(const char *line);

/* The same for a line that starts with a comment's mark, which may be a disc or damage instead. */
outflank_format recognise_false_comment(const char *comment);

/* Where a board or a FEN starts, or null. */
const char *find_board(const char *line);
const char *find_fen(const char *line);

/* What spreadsheets and Markdown put before a board to keep it as text. */
static inline bool is_guard(char c) {
    return c == '\'' || c == '=' || c == '`';
}

/* A field such as #NAME? that a spreadsheet wrote in place of a board; or null. */
const char *find_spreadsheet_error(const char *line);

/* An object, or an array of them. */
bool starts_json(const char *line);

const char *pgn_tag_name_end(const char *name);
bool starts_pgn_tag(const char *line);

/* The bracket that opens a GGF or SGF game, at the start of the line or after a count; or null. */
const char *find_tree(const char *line);

/* "12. Black f5  4-1  flips e5" or "White passes". Returns where the flips start, or null. */
const char *scan_listed_move(const char *line, int *side, int *move);
bool is_listed_move(const char *line);

/* A remark under a record that adds nothing to it: disc counts, a result, the legal moves. */
bool is_caption(const char *line);

/* Whether a line that is no record has a field that could be what is left of one. */
bool has_trace_of_record(const char *line);

/* Keeps the text after a record as its name, unless it holds another record or another side. */
outflank_status take_trailing_name(outflank_record *record, const char *text);

/* Folds the source's line by fold_typing, unless its format quotes names, which must stay whole. */
void fold_line(Source *source);

/* The next line that is neither blank nor a comment, folded, for a record that may go on there.
 * Null at the end, before a cut line, or when patience runs out. */
const char *next_typed_line(Source *source, Patience patience);

/* The same, but a spreadsheet's blank row counts, as does a row that starts with # for a disc. */
const char *next_typed_line_or_row(Source *source, Patience patience);

#endif
