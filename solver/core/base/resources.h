/* What this process may use, after affinity masks, control groups and resource limits. */
#ifndef OUTFLANK_BASE_RESOURCES_H
#define OUTFLANK_BASE_RESOURCES_H

#include <stdint.h>

/* At least 1. */
int usable_cpus(void);

/* The control group's CPU quota, in CPUs; 0 if there is none. */
double cpu_quota(void);

/* How many threads fit within the limits on address space and on tasks; 0 if there is no limit. */
double thread_room(void);

uint64_t usable_memory(void);

static inline int cpus_within_quota(int cpus) {
    double quota = cpu_quota();
    if (quota > 0 && quota < cpus)
        cpus = (int)(quota + 0.999);
    return cpus < 1 ? 1 : cpus;
}

/* No more threads than half of those that there is room for; at least 1. */
static inline int threads_within_limits(int threads) {
    double room = thread_room();
    if (room > 0 && room / 2 < threads)
        threads = (int)(room / 2);
    return threads < 1 ? 1 : threads;
}

#endif
