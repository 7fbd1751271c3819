/* Progress with a time estimate. This header shows nothing of the library's inside. */
#ifndef OUTFLANK_PLAN_PROGRESS_H
#define OUTFLANK_PLAN_PROGRESS_H

#include <math.h>
#include <outflank.h>

#define REPORT_SECONDS 0.1

/* A longer outflank_progress, as its `size` tells the callback. */
typedef struct LongProgress {
    outflank_progress progress;
    double seconds_left;
} LongProgress;

/* Work that has outlasted its prediction is taken to have a part of its age still to go. */
static inline double seconds_left(double predicted_nodes, double nodes_spent,
                                  double nodes_per_second) {
    return fmax(predicted_nodes - nodes_spent, nodes_spent / 4) / fmax(nodes_per_second, 1);
}

#endif
