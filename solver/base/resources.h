/* What this process may use, after affinity masks, control groups and resource limits. */
#ifndef OUTFLANK_BASE_RESOURCES_H
#define OUTFLANK_BASE_RESOURCES_H

#include <stdint.h>

/* Both give at least 1. */
int usable_cpus(void);
int cpus_within_quota(int cpus);

/* How many threads the address space and the tasks allowed have room for; 0 for any number. */
double thread_room(void);

/* No more threads than half of those; at least 1. */
int threads_within_limits(int threads);

/* The control group's CPU quota, in CPUs; 0 if there is none. */
double cpu_quota(void);

uint64_t usable_memory(void);

#endif
