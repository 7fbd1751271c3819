/* The machine's packages, cores, caches and kinds of core, as hwloc finds them. */
#ifndef OUTFLANK_PARALLEL_TOPOLOGY_H
#define OUTFLANK_PARALLEL_TOPOLOGY_H

#include "outflank/machine.h"

struct hwloc_topology;
struct hwloc_bitmap_s;

/* Adds all that to the description, as far as it is known. False if memory is refused. */
bool topology_describe(outflank_machine *machine);

/* As outflank_run_on_fast_cores; `kind` is not null. */
outflank_status topology_run_on_fast_cores(void (*run)(void *user), void *user, int *kind);

/* The part of the machine that the calling thread may use, to be freed by hwloc_topology_destroy.
 * Null if it is unknown. */
struct hwloc_topology *topology_load_allowed(void);

/* The kind of core that holds these CPUs, from 0 for the fastest. It is 0 if there are no kinds. */
int topology_kind_of(struct hwloc_topology *topology, const struct hwloc_bitmap_s *cpus);

#endif
