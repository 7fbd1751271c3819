/* Positions as FEN and as bitboards, and what may follow any position: known scores, or moves to
 * play. `side` stands in for a missing one, and may be ANY_SIDE. */
#ifndef OUTFLANK_IO_POSITION_H
#define OUTFLANK_IO_POSITION_H

#include "io/notation/board.h"
#include "io/notation/moves.h"

outflank_status parse_fen(const char **text, int side, outflank_record *record);

/* Two words in hexadecimal, the mover's first. `format` must give the order of their bits. */
outflank_status parse_hex(const char **text, outflank_format format, int side,
                          outflank_record *record);
outflank_status settle_bitboards(Bits black, Bits white, int side, outflank_format format,
                                 outflank_record *record);

/* A known score of the record's position, and with a move other than OUTFLANK_NO_MOVE that move's.
 */
outflank_status claim_score(outflank_record *record, int move, int score);

/* Whether the text starts with MOVE:SCORE, or with something close enough to be a damaged one. */
bool looks_like_answer(const char *text);
outflank_status parse_answers(const char **text, outflank_record *record);

/* `in_columns` says that the line's semicolons are a table's, and not Edax's. */
outflank_status parse_after_side(const char **text, bool in_columns, outflank_record *record);

#endif
