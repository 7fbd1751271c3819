/* `solve --predict`. */
#ifndef OUTFLANK_CLI_SOLVE_PREDICT_H
#define OUTFLANK_CLI_SOLVE_PREDICT_H

#include "frame/frame.h"

/* Prints a prediction for each record. `request_for` gives what a solve would ask. */
void predict_all(Arguments operands, outflank_request (*request_for)(const outflank_record *record),
                 bool repeatable);

#endif
