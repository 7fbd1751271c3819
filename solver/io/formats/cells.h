/* Splits a row of a table into its cells, by libcsv. */
#ifndef OUTFLANK_FORMATS_CELLS_H
#define OUTFLANK_FORMATS_CELLS_H

#include "io/formats/parsers.h"

enum { MOST_CELLS = 256 };

/* The texts lie one after another in the input's room. The last takes in any further cells. */
typedef struct Cells {
    int count; /* up to the last that is not empty */
    char *texts[MOST_CELLS];
} Cells;

/* With `whole_row`, a quoted cell may go on in the source's next lines. */
outflank_status split_cells(Input *input, const char *line, char delimiter, bool whole_row,
                            Cells *cells, outflank_record *record);

/* Makes the cells from `first` on into one, with blanks between. */
void join_cells(Cells *cells, int first);

#endif
