/* Simulated threads: coroutines, of which the one furthest behind on a virtual clock always runs.
 * lockstep.c defines base/clock.h and parallel/team.h in these terms. */
#ifndef OUTFLANK_SIMULATE_LOCKSTEP_H
#define OUTFLANK_SIMULATE_LOCKSTEP_H

/* A thread may run this far ahead of the others before it gives way. */
#define SLACK_SECONDS 0.5e-6

/* Advances the running thread's clock, and lets the others catch up. */
void lockstep_spend(double seconds);

/* Which of its team the running thread is. */
int lockstep_index(void);

#endif
