/* All the use of MPI. One thread may call these at a time. If a rank is lost, MPI ends them all. */
#ifndef OUTFLANK_MPI_LINK_H
#define OUTFLANK_MPI_LINK_H

#include "mpi/messages.h"

typedef struct World {
    int rank, size;
    int ranks_here; /* on this machine */
    int cpus;       /* this rank's share of those that it may use */
} World;

/* False after a failure, which is reported. link_close follows either way. */
bool link_open(World *world);
void link_close(void);

/* For rank 0 after a signal, when all its work is done and its output flushed. If the launcher
 * would hide the exit code, this ends the run with that code, and does not return. */
void link_insist_on_exit_code(int code);

void link_send(int rank, Tag tag, const void *bytes, size_t length);

typedef struct Message {
    int rank;
    Tag tag;
    void *bytes; /* the caller frees them */
    size_t length;
} Message;

/* Takes a message if there is one. MPI's own waits spin, so callers sleep on a Wakeup instead. */
bool link_poll(Message *message);

#endif
