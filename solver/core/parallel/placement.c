#include "parallel/placement.h"

#include <hwloc.h>
#include <stdlib.h>

#include "parallel/topology.h"

struct Placement {
    hwloc_topology_t topology;
    int threads;
    hwloc_obj_t *places;  /* one for each member; null if they are unbound */
    uint16_t *neighbours; /* a row for each bound member */
    hwloc_nodeset_t nodes;
};

/* A hardware thread need not lie in a core; it then counts as one. */
static hwloc_obj_t core_of(hwloc_topology_t topology, hwloc_obj_t unit) {
    hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_CORE, unit);
    return core ? core : unit;
}

/* Gives the next members one hardware thread of each core of a kind: that at `index` in its core.
 * Returns the members placed so far. */
static int assign_kind(Placement *placement, outflank_bind bind, int kind, int index, int placed) {
    hwloc_topology_t topology = placement->topology;
    for (hwloc_obj_t unit = NULL;
         placed < placement->threads &&
         (unit = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PU, unit));) {
        hwloc_obj_t core = core_of(topology, unit);
        if (topology_kind_of(topology, unit->cpuset) == kind &&
            hwloc_get_obj_index_inside_cpuset(topology, core->cpuset, unit) == index)
            placement->places[placed++] = bind == OUTFLANK_BIND_THREADS ? unit : core;
    }
    return placed;
}

/* Takes the first hardware thread of every core, the fastest cores first; then the second of every
 * core, and so on. Any further members go round again. */
static void assign_places(Placement *placement, outflank_bind bind) {
    int threads = placement->threads;
    int hardware_threads = hwloc_get_nbobjs_by_type(placement->topology, HWLOC_OBJ_PU);
    int placed = 0;
    for (int index = 0; placed < threads && placed < hardware_threads; index++)
        for (int kind = 0; kind < OUTFLANK_MAX_CORE_KINDS; kind++)
            placed = assign_kind(placement, bind, kind, index, placed);
    for (; placed < threads; placed++)
        placement->places[placed] = placement->places[placed - hardware_threads];
}

/* A team smaller than the machine would pile onto the same cores as the next such process, and
 * one larger than it is better left to the scheduler. */
static bool fills_machine(hwloc_topology_t topology, int threads) {
    int depth = hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE);
    return threads >= (int)hwloc_get_nbobjs_by_depth(topology, depth) &&
           threads <= hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PU);
}

/* Equally near members follow in a circle, so that they do not all prefer the same one. */
static void list_neighbours(const Placement *placement, int member, uint16_t *row) {
    int threads = placement->threads;
    int shared_depth[OUTFLANK_MAX_THREADS];
    hwloc_obj_t place = placement->places[member];
    for (int other = 0; other < threads; other++)
        shared_depth[other] =
            hwloc_get_common_ancestor_obj(placement->topology, place, placement->places[other])
                ->depth;
    for (int depth = place->depth; depth >= 0; depth--)
        for (int step = 0; step < threads; step++)
            if (shared_depth[(member + step) % threads] == depth)
                *row++ = (uint16_t)((member + step) % threads);
}

static bool place_members(Placement *placement, outflank_bind bind) {
    size_t threads = placement->threads;
    placement->places = malloc(threads * sizeof(hwloc_obj_t));
    placement->neighbours = malloc(threads * threads * sizeof(uint16_t));
    if (!placement->places || !placement->neighbours)
        return false;
    assign_places(placement, bind);
    for (int member = 0; member < placement->threads; member++)
        list_neighbours(placement, member, placement->neighbours + member * threads);
    return true;
}

/* As under numactl, whose word is final. */
static bool has_memory_policy(hwloc_topology_t topology) {
    hwloc_membind_policy_t policy = HWLOC_MEMBIND_DEFAULT;
    hwloc_nodeset_t nodes = hwloc_bitmap_alloc();
    bool known = nodes && hwloc_topology_is_thissystem(topology) &&
                 hwloc_get_membind(topology, nodes, &policy,
                                   HWLOC_MEMBIND_THREAD | HWLOC_MEMBIND_BYNODESET) == 0;
    hwloc_bitmap_free(nodes);
    return known && policy != HWLOC_MEMBIND_DEFAULT && policy != HWLOC_MEMBIND_FIRSTTOUCH;
}

/* The first node of each CPU in use. Any later ones are other kinds of memory, such as CXL. */
static void choose_nodes(Placement *placement) {
    hwloc_topology_t topology = placement->topology;
    hwloc_cpuset_t unserved = hwloc_bitmap_alloc();
    if (!unserved)
        return;
    for (int member = 0; member < placement->threads; member++)
        hwloc_bitmap_or(unserved, unserved,
                        placement->places ? placement->places[member]->cpuset
                                          : hwloc_topology_get_topology_cpuset(topology));
    for (hwloc_obj_t node = NULL;
         (node = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_NUMANODE, node));)
        if (hwloc_bitmap_intersects(unserved, node->cpuset)) {
            hwloc_bitmap_set(placement->nodes, node->os_index);
            hwloc_bitmap_andnot(unserved, unserved, node->cpuset);
        }
    hwloc_bitmap_free(unserved);
}

Placement *placement_create_on(hwloc_topology_t topology, int threads, outflank_bind bind) {
    Placement *placement = bind == OUTFLANK_BIND_NONE ? NULL : malloc(sizeof *placement);
    if (!placement) {
        hwloc_topology_destroy(topology);
        return NULL;
    }
    *placement =
        (Placement){.topology = topology, .threads = threads, .nodes = hwloc_bitmap_alloc()};
    bool bound = bind != OUTFLANK_BIND_AUTO || fills_machine(topology, threads);
    if (!placement->nodes || (bound && !place_members(placement, bind))) {
        placement_destroy(placement);
        return NULL;
    }
    if (hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE) > 1 && !has_memory_policy(topology))
        choose_nodes(placement);
    return placement;
}

Placement *placement_create(int threads, outflank_bind bind) {
    hwloc_topology_t topology = bind == OUTFLANK_BIND_NONE ? NULL : topology_load_allowed();
    return topology ? placement_create_on(topology, threads, bind) : NULL;
}

void placement_destroy(Placement *placement) {
    if (!placement)
        return;
    hwloc_bitmap_free(placement->nodes);
    hwloc_topology_destroy(placement->topology);
    free(placement->neighbours);
    free(placement->places);
    free(placement);
}

hwloc_const_cpuset_t placement_cpus(const Placement *placement, int member) {
    return placement && placement->places ? placement->places[member]->cpuset : NULL;
}

void placement_bind(const Placement *placement, int member) {
    hwloc_const_cpuset_t cpus = placement_cpus(placement, member);
    if (cpus)
        hwloc_set_cpubind(placement->topology, cpus, HWLOC_CPUBIND_THREAD);
}

void placement_unbind(const Placement *placement) {
    if (placement && placement->places)
        hwloc_set_cpubind(placement->topology,
                          hwloc_topology_get_topology_cpuset(placement->topology),
                          HWLOC_CPUBIND_THREAD);
}

const uint16_t *placement_neighbours(const Placement *placement, int member) {
    return placement && placement->places ? placement->neighbours + member * placement->threads
                                          : NULL;
}

hwloc_const_nodeset_t placement_nodes(const Placement *placement) {
    return placement && hwloc_bitmap_weight(placement->nodes) > 1 ? placement->nodes : NULL;
}

void placement_interleave(const Placement *placement, void *pages, size_t bytes) {
    if (placement_nodes(placement))
        hwloc_set_area_membind(placement->topology, pages, bytes, placement->nodes,
                               HWLOC_MEMBIND_INTERLEAVE, HWLOC_MEMBIND_BYNODESET);
}
