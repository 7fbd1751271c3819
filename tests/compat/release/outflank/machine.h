/* The machine and the build, as a benchmark should record them. */
#ifndef OUTFLANK_MACHINE_H
#define OUTFLANK_MACHINE_H

#include "solve.h"

enum { OUTFLANK_MACHINE_TEXT_SIZE = 128, OUTFLANK_CACHE_LEVELS = 4 };

/* The data caches of one level. Both are zero if there is no such level. */
typedef struct outflank_caches {
    int32_t count;
    uint64_t bytes; /* of them all together */
} outflank_caches;

/* A hardware thread, and the parts that hold it. Each kind of part is numbered from 0. */
typedef struct outflank_cpu {
    int32_t number; /* the system's, as taskset takes it */
    int32_t core;
    int32_t last_cache; /* of the highest level */
    int32_t numa_node;
    int32_t package;
    bool allowed; /* by this process's affinity mask */
} outflank_cpu;

/* A text is empty, and a number zero, where the system does not tell. */
typedef struct outflank_machine {
    size_t size;
    char cpu[OUTFLANK_MACHINE_TEXT_SIZE];        /* the model, or else the architecture */
    char system[OUTFLANK_MACHINE_TEXT_SIZE];     /* its name, release and architecture */
    char huge_pages[OUTFLANK_MACHINE_TEXT_SIZE]; /* "always", "madvise" or "never" */
    char compiler[OUTFLANK_MACHINE_TEXT_SIZE];
    char commit[OUTFLANK_MACHINE_TEXT_SIZE]; /* ends in "-dirty" if the checkout had changes */

    int32_t packages, numa_nodes, cores, hardware_threads;
    outflank_caches caches[OUTFLANK_CACHE_LEVELS]; /* from L1 */

    double cpu_quota;      /* a control group's limit, in CPUs; 0: none */
    uint64_t memory_bytes; /* that this process may use */
    int32_t usable_cpus;   /* after the affinity mask and the quota */

    int32_t cpu_count;                       /* hardware_threads, as far as there is room */
    outflank_cpu cpus[OUTFLANK_MAX_THREADS]; /* those that share a part are adjacent */
} outflank_machine;

/* Set machine->size first. It takes some milliseconds, and may be called from any thread. */
OUTFLANK_API outflank_status outflank_describe_machine(outflank_machine *machine);

#endif
