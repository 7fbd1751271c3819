/* Tells the formats apart by one line. The tests are loose on purpose: a damaged record must reach
 * the parser that can name the damage, and must never pass for a title. */
#ifndef OUTFLANK_FORMATS_RECOGNISE_H
#define OUTFLANK_FORMATS_RECOGNISE_H

#include "outflank/formats.h"

/* The format that a line starts or, though damaged, was meant to; else OUTFLANK_FORMAT_AUTO. */
outflank_format recognise_line(const char *line);

/* The word where a board starts, or null. */
const char *find_board(const char *line);

const char *pgn_tag_name_end(const char *name);
bool starts_pgn_tag(const char *line);

/* The bracket that opens a GGF or SGF game, at the start of the line or after a count; or null. */
const char *find_tree(const char *line);

#endif
