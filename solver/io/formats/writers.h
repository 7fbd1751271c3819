/* Records as text, in the dialects that the most programs read. */
#ifndef OUTFLANK_FORMATS_WRITERS_H
#define OUTFLANK_FORMATS_WRITERS_H

#include "outflank/formats.h"

typedef struct Output Output;
typedef struct Game Game;
typedef void Writer(Output *output, const Game *game);

Writer put_obf, put_fen, put_hex, put_hex_msb, put_moves, put_ggf, put_pgn, put_sgf;

/* Checks the record, which the caller may have filled by hand, and writes it. */
outflank_status write_record(const outflank_record *record, Writer *writer, char *text);

#endif
