/* `solve --predict`. */
#ifndef OUTFLANK_CLI_SOLVE_PREDICT_H
#define OUTFLANK_CLI_SOLVE_PREDICT_H

#include "frame/frame.h"

extern const Option predict_options[];

/* Prints a prediction for each record. */
void predict_all(Arguments operands, bool repeatable);

#endif
