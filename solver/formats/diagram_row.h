/* One line of a drawn board. */
#ifndef OUTFLANK_FORMATS_DIAGRAM_ROW_H
#define OUTFLANK_FORMATS_DIAGRAM_ROW_H

#include "base/bits.h"
#include "formats/notation.h"

typedef struct Row {
    int number; /* from 1, or 0 if it has none */
    int side;   /* named beside it, or ANY_SIDE */
    Bits discs[DISC_ONE + 1];
} Row;

bool scan_row(const char *line, Row *row);
bool starts_diagram(const char *line);

/* The column letters or the frame of a diagram. */
bool is_diagram_trim(const char *line);

/* A line that says who is to move. */
bool is_side_line(const char *line, int *side);

#endif
