/* Where the members of a team run, who their neighbours are, and where their memory lies. */
#ifndef OUTFLANK_PARALLEL_PLACEMENT_H
#define OUTFLANK_PARALLEL_PLACEMENT_H

#include "outflank/solve.h"

struct hwloc_topology;
struct hwloc_bitmap_s;

typedef struct Placement Placement;

/* Null means that all is left to the system, by request or because the topology is unknown.
 * The other functions accept it. */
Placement *placement_create(int threads, outflank_bind bind);
void placement_destroy(Placement *placement);

/* The same on all the CPUs of a loaded topology, which it takes over. */
Placement *placement_create_on(struct hwloc_topology *topology, int threads, outflank_bind bind);

/* Null if the members are unbound. */
const struct hwloc_bitmap_s *placement_cpus(const Placement *placement, int member);

/* Binds the calling thread. A refusal costs only speed, so it is not reported. */
void placement_bind(const Placement *placement, int member);

/* Gives the calling thread all the inherited CPUs again, if members are bound at all. */
void placement_unbind(const Placement *placement);

/* Every member, starting with this one, then by the nearest cache that they share with it. Null if
 * the members are unbound. */
const uint16_t *placement_neighbours(const Placement *placement, int member);

/* The NUMA nodes that shared memory should be dealt over. Null if the members have only one, or
 * if the process was given a memory policy of its own. */
const struct hwloc_bitmap_s *placement_nodes(const Placement *placement);

/* Deals the pages that are touched from now on over those nodes. */
void placement_interleave(const Placement *placement, void *pages, size_t bytes);

#endif
