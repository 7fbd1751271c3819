/* How much of the machine this process took over some time, and how much others did. */
#ifndef OUTFLANK_BENCH_LOAD_H
#define OUTFLANK_BENCH_LOAD_H

#include "frame/frame.h"

typedef struct Load {
    double wall_seconds;
    double own_seconds;   /* of CPU time */
    double other_seconds; /* not a number if the system does not tell */
} Load;

static inline Load load_since(Load start) {
    double own = host_own_seconds();
    return (Load){wall_seconds() - start.wall_seconds, own - start.own_seconds,
                  host_machine_seconds() - own - start.other_seconds};
}

/* Only of use as a start. */
static inline Load load_now(void) {
    return load_since((Load){0});
}

#endif
