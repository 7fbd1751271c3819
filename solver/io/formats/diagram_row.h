/* One line of a drawn board or of a score sheet. */
#ifndef OUTFLANK_IO_DIAGRAM_ROW_H
#define OUTFLANK_IO_DIAGRAM_ROW_H

#include "io/notation/board.h"

typedef struct Row {
    int number;       /* from 1, or 0 if it has none */
    int side;         /* named beside it, or ANY_SIDE */
    Sign signs[8];    /* SIGN_EMPTY under a move's number */
    uint8_t moves[8]; /* the numbers of a score sheet; else 0 */
} Row;

bool scan_row(const char *line, Row *row);

/* Whether a line is a row, or has the shape of one but for a square or some signs. */
bool resembles_row(const char *line);

/* Eight cells of a spreadsheet, all blank. */
bool is_blank_row(const char *line);

/* Such a row, or one of eight blank cells between bars. */
bool is_bare_row(const char *line);

/* A row in which # stands for Black, and not one that is commented out. */
bool is_row_of_hashes(const char *line);

typedef enum ColumnOrder { NO_LETTERS, A_TO_H, H_TO_A } ColumnOrder;

/* Of the letters above or below a board. */
ColumnOrder column_order(const char *line);

/* A line of a diagram's frame. */
bool is_frame(const char *line);

#endif
