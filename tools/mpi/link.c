#include "mpi/link.h"

#include <hwloc.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "system/report.h"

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

/* A launcher that does not speak this MPI's protocol starts each process in a world of its own. */
static bool all_have_joined(const World *world) {
    static const char *const counts[] = {"SLURM_STEP_NUM_TASKS", "PMI_SIZE",
                                         "OMPI_COMM_WORLD_SIZE"};
    for (size_t i = 0; world->size == 1 && i < sizeof counts / sizeof *counts; i++) {
        const char *count = getenv(counts[i]);
        if (count && strtol(count, NULL, 10) > 1)
            return fail(EXIT_BAD_INPUT,
                        "%s is %s, but this rank is alone. Give srun --mpi=pmix (for MPICH, "
                        "--mpi=pmi2), or use the mpirun of the MPI that this was built with",
                        counts[i], count);
    }
    return true;
}

/* Each CPU that a rank may use is divided among the ranks that may. */
static int share_of_cpus(MPI_Comm machine) {
    enum { MOST_CPUS = 8192 };
    int mine[MOST_CPUS] = {0};
    int users[MOST_CPUS];
    hwloc_bitmap_t allowed = must_have(hwloc_bitmap_alloc());
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) == 0) {
        if (hwloc_topology_load(topology) == 0 &&
            hwloc_get_cpubind(topology, allowed, HWLOC_CPUBIND_PROCESS) != 0)
            hwloc_bitmap_copy(allowed, hwloc_topology_get_allowed_cpuset(topology));
        hwloc_topology_destroy(topology);
    }
    for (int cpu = 0; cpu < MOST_CPUS; cpu++)
        mine[cpu] = hwloc_bitmap_isset(allowed, cpu);
    hwloc_bitmap_free(allowed);
    MPI_Allreduce(mine, users, MOST_CPUS, MPI_INT, MPI_SUM, machine);
    double share = 1e-6; /* against rounding */
    for (int cpu = 0; cpu < MOST_CPUS; cpu++)
        share += mine[cpu] ? 1.0 / users[cpu] : 0;
    return (int)share;
}

bool link_open(World *world) {
    int granted;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &granted);
    MPI_Comm_rank(MPI_COMM_WORLD, &world->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world->size);
    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &world->ranks_here);
    world->cpus = share_of_cpus(machine);
    MPI_Comm_free(&machine);
    if (!all_have_joined(world))
        return false;
    if (!same_build_everywhere())
        return world->rank == 0 &&
               fail(EXIT_BAD_INPUT, "the ranks run different builds of outflank-mpi");
    return granted >= MPI_THREAD_SERIALIZED ||
           fail(EXIT_SYSTEM, "this MPI lacks MPI_THREAD_SERIALIZED");
}

/* Waits, for a few seconds at most, until the launcher has read all that was written to a pipe. */
static void drain(int descriptor) {
    int unread = 0;
    for (int i = 0; i < 5000 && ioctl(descriptor, FIONREAD, &unread) == 0 && unread > 0; i++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

/* Once Hydra, MPICH's launcher, has passed a signal on, it reports success whatever the ranks exit
 * with. It does report the code of an abort, but drops any output that it has not read by then. */
void link_insist_on_exit_code(int code) {
    if (!getenv("HYDI_CONTROL_FD"))
        return;
    drain(STDOUT_FILENO);
    drain(STDERR_FILENO);
    MPI_Abort(MPI_COMM_WORLD, code);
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
