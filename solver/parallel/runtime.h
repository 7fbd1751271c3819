/* What the user's OMP_* settings mean for a team. */
#ifndef OUTFLANK_PARALLEL_RUNTIME_H
#define OUTFLANK_PARALLEL_RUNTIME_H

#include <pthread.h>
#include <stdbool.h>

/* Whether the OpenMP runtime binds threads itself. It may then have bound the first thread to one
 * place at start-up, so that thread's CPU set no longer tells what the process may use. */
bool runtime_binds(void);

/* The CPUs that a team may use; at least 1. */
int runtime_cpus(void);

/* OMP_NUM_THREADS or else `cpus`, as far as the process's limits leave room; 1, which needs no
 * team, if they allow none. */
int runtime_default_threads(int cpus);

/* Starts the thread that is to open a team, with the stack that the other members will get. False
 * unless that many threads can start, with stacks that are deep enough for a search. The runtime
 * ends the process when it cannot start one, so plain threads are tried first. */
bool runtime_start_opener(int threads, pthread_t *opener, void *(*open)(void *), void *argument);

#endif
