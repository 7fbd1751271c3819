/* The ranks as rank 0 sees them, itself among them; and the life of the others. */
#ifndef OUTFLANK_MPI_FLEET_H
#define OUTFLANK_MPI_FLEET_H

#include "mpi/runner.h"

typedef struct Fleet {
    World world;
    int threads; /* of all ranks together */
    Bell bell;
    Runner *own;
} Fleet;

/* Has every rank make its solver. False after a failure, which is reported. */
bool fleet_muster(Fleet *fleet, Setup setup);

/* Lets the other ranks end, whether they were mustered or not. All must be idle. */
void fleet_dismiss(Fleet *fleet);

void fleet_order(Fleet *fleet, int rank, const Order *orders, int count);
void fleet_cancel(Fleet *fleet, int rank);

/* Hands over all the replies that have come, and returns whether there were any. */
bool fleet_collect(Fleet *fleet, void (*take)(int rank, const Reply *replies, void *user),
                   void *user);

/* All that a rank other than 0 does. */
void serve_rank_zero(const World *world);

#endif
