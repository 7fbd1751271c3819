/* How many threads a team should have. */
#ifndef OUTFLANK_PARALLEL_RUNTIME_H
#define OUTFLANK_PARALLEL_RUNTIME_H

/* The CPUs that a team may use; at least 1. */
int runtime_cpus(void);

/* OMP_NUM_THREADS or else `cpus`, as far as the process's limits leave room. */
int runtime_default_threads(int cpus);

#endif
