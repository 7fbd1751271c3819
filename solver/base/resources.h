/* What this process may use, after affinity masks, control groups and resource limits. */
#ifndef OUTFLANK_BASE_RESOURCES_H
#define OUTFLANK_BASE_RESOURCES_H

#include <stdint.h>

/* Both give at least 1. */
int usable_cpus(void);
int cpus_within_quota(int cpus);

/* No more threads than take half of the address space and of the tasks allowed; at least 1. */
int threads_within_limits(int threads);

/* The control group's CPU quota, in CPUs; 0 if there is none. */
double cpu_quota(void);

uint64_t usable_memory(void);

#endif
