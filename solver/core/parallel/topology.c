/* The machine's packages, cores and caches, by hwloc. */
#include <hwloc.h>
#include <stdio.h>

#include "parallel/placement.h"

static const hwloc_obj_type_t cache_types[OUTFLANK_CACHE_LEVELS] = {
    HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L4CACHE};

static int count_of(hwloc_topology_t topology, hwloc_obj_type_t type) {
    int count = hwloc_get_nbobjs_by_type(topology, type);
    return count > 0 ? count : 0;
}

/* The number of the first part of that type that holds a hardware thread. */
static int holder_of(hwloc_topology_t topology, hwloc_obj_t unit, hwloc_obj_type_t type,
                     int otherwise) {
    hwloc_obj_t holder =
        hwloc_get_next_obj_covering_cpuset_by_type(topology, unit->cpuset, type, NULL);
    return holder ? (int)holder->logical_index : otherwise;
}

/* Returns the type of the highest level. */
static hwloc_obj_type_t describe_caches(hwloc_topology_t topology, outflank_machine *machine) {
    hwloc_obj_type_t last = HWLOC_OBJ_MACHINE;
    for (int level = 0; level < OUTFLANK_CACHE_LEVELS; level++)
        for (hwloc_obj_t cache = NULL;
             (cache = hwloc_get_next_obj_by_type(topology, cache_types[level], cache));) {
            machine->caches[level].count++;
            machine->caches[level].bytes += cache->attr->cache.size;
            last = cache_types[level];
        }
    return last;
}

static void describe_topology(hwloc_topology_t topology, outflank_machine *machine) {
    hwloc_obj_t package = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0);
    const char *model =
        hwloc_obj_get_info_by_name(package ? package : hwloc_get_root_obj(topology), "CPUModel");
    if (model)
        snprintf(machine->cpu, sizeof machine->cpu, "%s", model);
    machine->packages = count_of(topology, HWLOC_OBJ_PACKAGE);
    machine->numa_nodes = count_of(topology, HWLOC_OBJ_NUMANODE);
    machine->cores = count_of(topology, HWLOC_OBJ_CORE);
    machine->hardware_threads = count_of(topology, HWLOC_OBJ_PU);
    hwloc_obj_type_t last_cache = describe_caches(topology, machine);

    hwloc_cpuset_t mask = hwloc_bitmap_alloc();
    bool masked = mask && hwloc_get_cpubind(topology, mask, HWLOC_CPUBIND_THREAD) == 0;
    for (hwloc_obj_t unit = NULL;
         machine->cpu_count < OUTFLANK_MAX_THREADS &&
         (unit = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PU, unit));)
        machine->cpus[machine->cpu_count++] = (outflank_cpu){
            .number = (int)unit->os_index,
            .core = holder_of(topology, unit, HWLOC_OBJ_CORE, (int)unit->logical_index),
            .last_cache = holder_of(topology, unit, last_cache, 0),
            .numa_node = holder_of(topology, unit, HWLOC_OBJ_NUMANODE, 0),
            .package = holder_of(topology, unit, HWLOC_OBJ_PACKAGE, 0),
            .allowed = !masked || hwloc_bitmap_isset(mask, unit->os_index)};
    hwloc_bitmap_free(mask);
}

bool topology_describe(outflank_machine *machine) {
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) != 0)
        return false;
    if (topology_load(topology))
        describe_topology(topology, machine);
    hwloc_topology_destroy(topology);
    return true;
}
