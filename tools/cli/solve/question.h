/* What `solve` asks about each record, whichever of its jobs answers. */
#ifndef OUTFLANK_CLI_SOLVE_QUESTION_H
#define OUTFLANK_CLI_SOLVE_QUESTION_H

#include "frame/frame.h"

extern const Option question_options[];

/* The record's own window wins over that of the options. */
outflank_request request_for(const outflank_record *record);

#endif
