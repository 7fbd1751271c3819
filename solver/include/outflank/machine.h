/* The machine and the build, as a benchmark should record them. */
#ifndef OUTFLANK_MACHINE_H
#define OUTFLANK_MACHINE_H

#include "solve.h"

enum { OUTFLANK_MACHINE_TEXT_SIZE = 128, OUTFLANK_CACHE_LEVELS = 4, OUTFLANK_MAX_CORE_KINDS = 8 };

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

/* The cores of one design or speed, in a processor that has several. */
typedef struct outflank_core_kind {
    char name[32]; /* such as "IntelCore" or "IntelAtom"; empty if the system gives none */
    int32_t cores, hardware_threads;
    int32_t allowed; /* the hardware threads in this process's affinity mask */
    int32_t max_mhz;
} outflank_core_kind;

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

    /* The fastest comes first. There are none if all cores are alike, or cannot be ranked. If there
     * are too many, the last stands for all the slowest. */
    int64_t core_kind_count;
    outflank_core_kind core_kinds[OUTFLANK_MAX_CORE_KINDS];
    uint8_t cpu_kinds[OUTFLANK_MAX_THREADS]; /* for each of `cpus`, its index in core_kinds */
} outflank_machine;

/* Set machine->size first. It takes some milliseconds, and may be called from any thread. */
OUTFLANK_API outflank_status outflank_describe_machine(outflank_machine *machine);

/* Calls `run` on a thread that is held to the fastest kind of core that the caller may use, and
 * waits for it. A solver with one thread that is used in there is then timed on a performance core.
 * *kind gets that index in core_kinds, or -1 if the system cannot bind threads; `kind` may be null.
 * Where there are no kinds, `run` is called on the calling thread, and *kind is -1. After a failure
 * `run` has not been called. */
OUTFLANK_API outflank_status outflank_run_on_fast_cores(void (*run)(void *user), void *user,
                                                        int *kind);

#endif
