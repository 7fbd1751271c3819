#ifndef OUTFLANK_CLI_CLOCK_H
#define OUTFLANK_CLI_CLOCK_H

#include <time.h>

/* Monotonic, from an arbitrary origin. */
static inline double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
