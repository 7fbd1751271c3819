/* Reading a line of JSON as `solve --json` and `proofs export` write them. */
#ifndef OUTFLANK_STORE_RESULT_LINE_H
#define OUTFLANK_STORE_RESULT_LINE_H

#include "outflank/solve.h"

typedef struct ResultLine {
    bool unsolved; /* it stands for a record that was bad or skipped, and says nothing more */
    outflank_position position;
    outflank_result result; /* its bounds, move, line, moves and cost; all are possible */
    bool bounds_checked;    /* they have a valid checksum */
    bool moves_checked;     /* and so have the move, the line and the moves */
    char fault[200];
} ResultLine;

/* If it returns false, line->fault has the cause. */
bool result_line_read(const char *text, size_t length, ResultLine *line);

#endif
