/* A rank's solver, on a thread of its own so that the rank can go on listening. */
#ifndef OUTFLANK_MPI_RUNNER_H
#define OUTFLANK_MPI_RUNNER_H

#include "mpi/link.h"
#include "mpi/wakeup.h"

typedef struct Runner Runner;

/* Where the setup leaves threads or memory open, the ranks of a machine share them. It signals the
 * wakeup whenever replies are ready. Null after a failure, which `readiness` names. */
Runner *runner_create(Setup setup, const World *world, Wakeup *wakeup, Readiness *readiness);

/* It must be idle. Null is allowed. */
void runner_destroy(Runner *runner);

void runner_start(Runner *runner, const Order *orders, int count);
void runner_cancel(Runner *runner);

/* The number of replies, once; else 0. They last until the next start. */
int runner_collect(Runner *runner, const Reply **replies);

#endif
