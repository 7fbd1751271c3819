/* Rows of cells under a header: CSV in its dialects, and Markdown's tables. */
#ifndef OUTFLANK_FORMATS_TABLE_H
#define OUTFLANK_FORMATS_TABLE_H

#include "io/formats/parsers.h"

enum { NO_COLUMN = -1 };

typedef struct Table {
    char delimiter; /* 0 before any header */
    int width;
    int columns[ROLES];
    int ranks[ROLES];
    char note[OUTFLANK_NOTE_SIZE]; /* for the next record */
} Table;

/* OUTFLANK_OK if the line is a header, which then replaces the table's; OUTFLANK_END if it is not;
 * or an error, for one that lacks a chosen column. */
outflank_status read_header(Table *table, Input *input, const char *line, outflank_record *record);

/* Whether the line is one of the table's rows, and neither a comment nor another kind of record. */
bool is_table_row(const Table *table, const char *line);

outflank_status read_table_row(const Table *table, Input *input, const char *line,
                               outflank_record *record);

#endif
