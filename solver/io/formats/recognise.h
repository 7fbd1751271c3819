/* Tells the formats apart by one line. The tests are loose on purpose: a damaged record must reach
 * the parser that can name the damage, and must never pass for a title, a name or a comment. */
#ifndef OUTFLANK_IO_RECOGNISE_H
#define OUTFLANK_IO_RECOGNISE_H

#include "io/formats/diagram_row.h"
#include "io/notation/position.h"

/* The format that a line starts or, though damaged, was meant to; else OUTFLANK_FORMAT_AUTO. */
outflank_format recognise_line(const char *line);

/* Whether a comment starts here. Its mark may also be a disc, or damage. */
bool is_comment(const char *text);

/* Where each of these starts, or null. A tree is a game in GGF or SGF. */
const char *find_board(const char *line);
const char *find_fen(const char *line);
const char *find_tree(const char *line);

/* What spreadsheets and Markdown put before a board to keep it as text. */
static inline bool is_guard(char c) {
    return c == '\'' || c == '=' || c == '`';
}

/* An error if a field is a text such as #NAME?, which a spreadsheet wrote in place of a board. */
outflank_status check_for_lost_board(const char *line, outflank_record *record);

/* An object, or an array of them. */
bool starts_json(const char *line);

/* The name in `[Name "`, with a null text if no such tag starts the line. */
Span pgn_tag_name(const char *line);
static inline bool starts_pgn_tag(const char *line) {
    return pgn_tag_name(line).text;
}

/* "12. Black f5  4-1  flips e5" or "White passes". Returns where the flips start, or null. */
const char *scan_listed_move(const char *line, int *side, int *move);

/* Whether the line says who is to move, and holds no other part of a record. */
bool gives_only_side(const char *line, int *side);

/* A remark under a record that adds nothing to it: disc counts, a result, the legal moves. */
bool is_caption(const char *line);

/* Whether the line has four words of letters. */
bool is_sentence(const char *line);

/* Whether a line that is no record has a word that could be what is left of one. */
bool has_trace_of_record(const char *line);

#endif
