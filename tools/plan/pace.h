/* Turning seconds into nodes, by the speed that the jobs so far have shown. */
#ifndef OUTFLANK_PLAN_PACE_H
#define OUTFLANK_PLAN_PACE_H

#include <math.h>

#include "engine/survey.h"

/* A smaller job is mostly overhead. Its time says more about page faults or a busy machine than
 * about its size, and splitting it would only make that worse. */
enum { SMALLEST_JOB_NODES = 20000 };

typedef struct Pace {
    double nodes, seconds;
} Pace;

/* A usual speed, which the first second of real work outweighs. */
static inline Pace pace_assumed(int threads) {
    return (Pace){2e6 * threads, 0.1};
}

static inline void pace_add(Pace *pace, uint64_t nodes, double seconds) {
    if (nodes < SMALLEST_JOB_NODES)
        return;
    pace->nodes += (double)nodes;
    pace->seconds += seconds;
}

static inline double pace_nodes(Pace pace, double seconds) {
    return seconds * pace.nodes / pace.seconds;
}

/* Predictions are loose, so jobs aim at a part of their time. */
static inline double pace_grain(Pace pace, double job_seconds) {
    return fmax(pace_nodes(pace, job_seconds / 2), SMALLEST_JOB_NODES);
}

/* A small job is never stopped to be split, so even the shortest limit lets work go on. */
static inline bool job_may_overrun(Board board) {
    return board_empties(board) > 12;
}

/* The time limit of a job; 0 for none. */
static inline double job_limit(Board board, double job_seconds) {
    return job_may_overrun(board) ? job_seconds : 0;
}

#endif
