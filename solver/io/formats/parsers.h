/* The parsers of the text formats. Each is given the first line of a record in `text`, and takes
 * any further lines from the source. It leaves in `text` what it did not understand, for its caller
 * to account for. It gives OUTFLANK_END if no record starts there. */
#ifndef OUTFLANK_IO_PARSERS_H
#define OUTFLANK_IO_PARSERS_H

#include "io/formats/input.h"

typedef outflank_status Parser(Input *input, const char **text, outflank_record *record);

Parser read_position_line; /* OBF, Zebra, .pos, and a game from a set-up position */
Parser read_fen, read_hex;
Parser read_transcript, read_numbers, read_listing;
Parser read_diagram;
Parser read_header, read_table_row;
Parser read_json;
Parser read_pgn;
Parser read_tree; /* GGF and SGF */

/* Whether the line is one of the table's rows, and neither a comment nor another kind of record. */
bool is_table_row(const Table *table, const char *line);

/* The next record of the text, in whichever format. */
outflank_status read_text_record(Input *input, outflank_record *record);

#endif
