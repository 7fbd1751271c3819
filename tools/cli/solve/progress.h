/* Progress of one record: a line that a terminal redraws, and lines for a log. */
#ifndef OUTFLANK_CLI_SOLVE_PROGRESS_H
#define OUTFLANK_CLI_SOLVE_PROGRESS_H

#include "frame/frame.h"

typedef struct Follower {
    const Item *item;
    bool alone;         /* the terminal's line is this record's */
    double log_seconds; /* between the lines for a log; 0: none */

    double next_log; /* starts as 0 */
} Follower;

/* An outflank_progress_callback, for a Follower. */
void follow_progress(const outflank_progress *progress, void *user);

#endif
