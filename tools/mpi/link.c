#include "mpi/link.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frame/report.h"

/* Messages are plain structs, which another version or commit might lay out differently. */
static bool same_build_everywhere(void) {
    outflank_machine *machine = must_have(calloc(1, sizeof *machine));
    machine->size = sizeof *machine;
    outflank_describe_machine(machine); /* a failure leaves the commit empty */
    char own[2 * OUTFLANK_MACHINE_TEXT_SIZE] = {0};
    char first[sizeof own];
    snprintf(own, sizeof own, "%s %s", outflank_version(), machine->commit);
    free(machine);
    MPI_Bcast(memcpy(first, own, sizeof own), sizeof first, MPI_CHAR, 0, MPI_COMM_WORLD);
    int same = strcmp(own, first) == 0;
    int all_same;
    MPI_Allreduce(&same, &all_same, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
    return all_same;
}

bool link_open(World *world) {
    int granted;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &granted);
    MPI_Comm_rank(MPI_COMM_WORLD, &world->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world->size);
    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &world->ranks_here);
    MPI_Comm_free(&machine);
    if (!same_build_everywhere())
        return world->rank == 0 &&
               fail(EXIT_BAD_INPUT, "the ranks run different builds of outflank-mpi");
    return granted >= MPI_THREAD_SERIALIZED ||
           fail(EXIT_SYSTEM, "this MPI lacks MPI_THREAD_SERIALIZED");
}

void link_close(void) {
    MPI_Finalize();
}

void link_send(int rank, Tag tag, const void *bytes, size_t length) {
    MPI_Request sending;
    MPI_Isend(bytes, (int)length, MPI_BYTE, rank, (int)tag, MPI_COMM_WORLD, &sending);
    /* Any send may wait for its receive, and a cancel may cross a reply that is waiting so. */
    if (tag == TAG_CANCEL)
        MPI_Request_free(&sending);
    else
        MPI_Wait(&sending, MPI_STATUS_IGNORE);
}

bool link_poll(Message *message) {
    int found = 0;
    MPI_Status status;
    /* A probe that finds nothing may still fetch what the next one will find. */
    for (int tries = 0; tries < 2 && !found; tries++)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
    if (!found)
        return false;
    int length;
    MPI_Get_count(&status, MPI_BYTE, &length);
    *message = (Message){status.MPI_SOURCE, (Tag)status.MPI_TAG, must_have(malloc(length + 1U)),
                         (size_t)length};
    MPI_Recv(message->bytes, length, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return true;
}
