/* In a build without hwloc, the system places the threads, and the topology is unknown. */
#include "parallel/placement.h"
#include "parallel/topology.h"

Placement *placement_create(int threads, outflank_bind bind) {
    (void)threads, (void)bind;
    return NULL;
}

void placement_destroy(Placement *placement) {
    (void)placement;
}

void placement_bind(const Placement *placement, int member) {
    (void)placement, (void)member;
}

void placement_unbind(const Placement *placement) {
    (void)placement;
}

const uint16_t *placement_neighbours(const Placement *placement, int member) {
    (void)placement, (void)member;
    return NULL;
}

void placement_interleave(const Placement *placement, void *pages, size_t bytes) {
    (void)placement, (void)pages, (void)bytes;
}

bool topology_describe(outflank_machine *machine) {
    machine->hardware_threads = machine->usable_cpus;
    return true;
}

outflank_status topology_run_on_fast_cores(void (*run)(void *user), void *user, int *kind) {
    *kind = -1;
    run(user);
    return OUTFLANK_OK;
}
