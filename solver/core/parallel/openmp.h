/* All the library's use of OpenMP, and what the user's OMP_* settings mean for it. */
#ifndef OUTFLANK_PARALLEL_OPENMP_H
#define OUTFLANK_PARALLEL_OPENMP_H

#include <pthread.h>
#include <stdbool.h>

/* What the deepest search needs, with room to spare. */
enum { SMALLEST_STACK = 512 << 10 };

/* Whether the runtime binds threads itself. It may then have bound the first thread to one place at
 * start-up, so that thread's CPU set no longer tells what the process may use; openmp_cpus does. */
bool openmp_binds(void);
int openmp_cpus(void);

/* A thread that opens a parallel region, in which each member calls `serve`. */
typedef struct Opener {
    pthread_t thread;
    int threads; /* the runtime may grant fewer */
    void (*serve)(void *context, int member, int size);
    void *context;
} Opener;

/* False unless that many threads can start, with stacks that are deep enough for a search. The
 * runtime ends the process when it cannot start one, so plain threads are tried first. */
bool openmp_start(Opener *opener);

#endif
