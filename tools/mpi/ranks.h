/* The ranks as rank 0 sees them, itself among them; and the life of the others. */
#ifndef OUTFLANK_MPI_RANKS_H
#define OUTFLANK_MPI_RANKS_H

#include "mpi/runner.h"

typedef struct Ranks {
    World world;
    int threads; /* of all ranks together */
    Wakeup wakeup;
    Runner *own;
} Ranks;

/* Has every rank make its solver. False after a failure, which is reported. */
bool ranks_set_up(Ranks *ranks, Setup setup);

/* Lets the other ranks end, whether they were set up or not. All must be idle. */
void ranks_dismiss(Ranks *ranks);

void ranks_order(Ranks *ranks, int rank, const Order *orders, int count);
void ranks_cancel(Ranks *ranks, int rank);

/* Hands over all the replies that have come, and returns whether there were any. */
bool ranks_collect(Ranks *ranks, void (*take)(int rank, const Reply *replies, void *user),
                   void *user);

/* All that a rank other than 0 does. */
void serve_rank_zero(const World *world);

#endif
