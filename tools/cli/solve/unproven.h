/* How an estimate is printed, with its interval and the search behind it. */
#ifndef OUTFLANK_CLI_SOLVE_UNPROVEN_H
#define OUTFLANK_CLI_SOLVE_UNPROVEN_H

#include "frame/frame.h"

Label interval_label(double lower, double upper); /* -3.5..+6.0 */
Label search_label(int depth, int confidence);    /* depth 12, or 95% */

#endif
