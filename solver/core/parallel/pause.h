/* How a thread with nothing to do waits before it looks again. */
#ifndef OUTFLANK_PARALLEL_PAUSE_H
#define OUTFLANK_PARALLEL_PAUSE_H

#include <stdatomic.h>

/* Spins at first if every thread has a CPU, then sleeps for longer the longer it has waited.
 * With more threads than CPUs a sleep can be long. It ends early if `word` is no longer `value`,
 * provided that whoever changed it calls pause_wake. */
void pause_idle(double seconds_waited, int threads, int cpus, atomic_uint *word, unsigned value);
void pause_wake(atomic_uint *word);

#endif
