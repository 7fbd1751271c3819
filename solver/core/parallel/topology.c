#include "parallel/topology.h"

#include <hwloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/system.h"

#if HWLOC_API_VERSION < 0x00020400 /* which knows no kinds of core */
#define hwloc_cpukinds_get_nr(...) 0
#define hwloc_cpukinds_get_info(...) (void)0
#define hwloc_cpukinds_get_by_cpuset(...) 0
#endif

/* For a thread that runs the caller's own code: the usual size of a program's first stack. */
enum { CALLER_STACK = 8 << 20 };

static const hwloc_obj_type_t cache_types[OUTFLANK_CACHE_LEVELS] = {
    HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L4CACHE};

/* Null if the machine is unknown. */
static hwloc_topology_t load_topology(void) {
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) != 0)
        return NULL;
    /* The x86 back end binds the calling thread to each CPU in turn. FreeBSD has no other. */
    if (!TOPOLOGY_NEEDS_X86)
        hwloc_topology_set_components(topology, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
    if (hwloc_topology_load(topology) == 0)
        return topology;
    hwloc_topology_destroy(topology);
    return NULL;
}

/* The CPUs that the calling thread may use: all, if the system cannot tell. Null without memory. */
static hwloc_cpuset_t allowed_cpus(hwloc_topology_t topology) {
    hwloc_cpuset_t cpus = hwloc_bitmap_alloc();
    if (cpus &&
        (system_spans_cpu_groups() || hwloc_get_cpubind(topology, cpus, HWLOC_CPUBIND_THREAD) != 0))
        hwloc_bitmap_fill(cpus);
    return cpus;
}

hwloc_topology_t topology_load_allowed(void) {
    hwloc_topology_t topology = load_topology();
    if (!topology)
        return NULL;
    hwloc_cpuset_t allowed = allowed_cpus(topology);
    bool restricted = allowed && hwloc_topology_restrict(topology, allowed, 0) == 0;
    hwloc_bitmap_free(allowed);
    if (restricted)
        return topology;
    hwloc_topology_destroy(topology);
    return NULL;
}

/* hwloc lists the slowest kind first, or gives each an efficiency of -1 if it cannot rank them. */
static int ranked_kinds(hwloc_topology_t topology) {
    int count = hwloc_cpukinds_get_nr(topology, 0);
    int efficiency = -1;
    if (count > 1)
        hwloc_cpukinds_get_info(topology, 0, NULL, &efficiency, NULL, NULL, 0);
    return efficiency < 0 ? 0 : count;
}

/* CPUs that are of no kind count as the slowest. */
int topology_kind_of(hwloc_topology_t topology, hwloc_const_cpuset_t cpus) {
    int count = ranked_kinds(topology);
    int from_slowest = max_int(hwloc_cpukinds_get_by_cpuset(topology, cpus, 0), 0);
    return clamp_int(count - 1 - from_slowest, 0, OUTFLANK_MAX_CORE_KINDS - 1);
}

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

static void name_kinds(hwloc_topology_t topology, outflank_machine *machine) {
    int count = ranked_kinds(topology);
    machine->core_kind_count = min_int(count, OUTFLANK_MAX_CORE_KINDS);
    for (int i = 0; i < machine->core_kind_count; i++) {
        outflank_core_kind *kind = &machine->core_kinds[i];
        struct hwloc_info_s *facts = NULL;
        unsigned fact_count = 0;
        hwloc_cpukinds_get_info(topology, count - 1 - i, NULL, NULL, &fact_count, &facts, 0);
        for (unsigned j = 0; j < fact_count; j++)
            if (strcmp(facts[j].name, "CoreType") == 0)
                snprintf(kind->name, sizeof kind->name, "%s", facts[j].value);
            else if (strcmp(facts[j].name, "FrequencyMaxMHz") == 0)
                kind->max_mhz = (int32_t)strtol(facts[j].value, NULL, 10);
    }
}

static void describe_cpus(hwloc_topology_t topology, hwloc_const_cpuset_t allowed,
                          outflank_machine *machine) {
    hwloc_obj_type_t last_cache = describe_caches(topology, machine);
    int previous_core = -1;
    for (hwloc_obj_t unit = NULL;
         (unit = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PU, unit));) {
        outflank_cpu cpu = {.number = (int)unit->os_index,
                            .core =
                                holder_of(topology, unit, HWLOC_OBJ_CORE, (int)unit->logical_index),
                            .last_cache = holder_of(topology, unit, last_cache, 0),
                            .numa_node = holder_of(topology, unit, HWLOC_OBJ_NUMANODE, 0),
                            .package = holder_of(topology, unit, HWLOC_OBJ_PACKAGE, 0),
                            .allowed = hwloc_bitmap_isset(allowed, unit->os_index)};
        int kind = topology_kind_of(topology, unit->cpuset);
        if (machine->cpu_count < OUTFLANK_MAX_THREADS) {
            machine->cpu_kinds[machine->cpu_count] = (uint8_t)kind;
            machine->cpus[machine->cpu_count++] = cpu;
        }
        if (machine->core_kind_count > 0) {
            machine->core_kinds[kind].cores += cpu.core != previous_core;
            machine->core_kinds[kind].hardware_threads++;
            machine->core_kinds[kind].allowed += cpu.allowed;
        }
        previous_core = cpu.core;
    }
}

static void describe_parts(hwloc_topology_t topology, outflank_machine *machine) {
    hwloc_obj_t package = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0);
    const char *model =
        hwloc_obj_get_info_by_name(package ? package : hwloc_get_root_obj(topology), "CPUModel");
    if (model)
        snprintf(machine->cpu, sizeof machine->cpu, "%s", model);
    machine->packages = count_of(topology, HWLOC_OBJ_PACKAGE);
    machine->numa_nodes = count_of(topology, HWLOC_OBJ_NUMANODE);
    machine->cores = count_of(topology, HWLOC_OBJ_CORE);
    machine->hardware_threads = count_of(topology, HWLOC_OBJ_PU);
}

bool topology_describe(outflank_machine *machine) {
    hwloc_topology_t topology = load_topology();
    if (!topology)
        return true;
    hwloc_cpuset_t allowed = allowed_cpus(topology);
    bool described = allowed != NULL;
    if (described) {
        describe_parts(topology, machine);
        name_kinds(topology, machine);
        describe_cpus(topology, allowed, machine);
    }
    hwloc_bitmap_free(allowed);
    hwloc_topology_destroy(topology);
    return described;
}

/* Narrows the set to its CPUs of the fastest kind, which it returns. */
static int keep_fastest(hwloc_topology_t topology, hwloc_cpuset_t cpus) {
    hwloc_bitmap_and(cpus, cpus, hwloc_topology_get_topology_cpuset(topology));
    int fastest = OUTFLANK_MAX_CORE_KINDS - 1;
    hwloc_obj_t unit = NULL;
    while ((unit = hwloc_get_next_obj_inside_cpuset_by_type(topology, cpus, HWLOC_OBJ_PU, unit)))
        fastest = min_int(fastest, topology_kind_of(topology, unit->cpuset));
    while ((unit = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PU, unit)))
        if (topology_kind_of(topology, unit->cpuset) != fastest)
            hwloc_bitmap_clr(cpus, unit->os_index);
    return fastest;
}

typedef struct BoundCall {
    void (*run)(void *user);
    void *user;
    hwloc_topology_t topology;
    hwloc_cpuset_t cpus;
    bool bound;
} BoundCall;

static bool bind_thread(const BoundCall *call) {
    return hwloc_set_cpubind(call->topology, call->cpus, HWLOC_CPUBIND_THREAD) == 0;
}

/* Windows refuses a set that spans processor groups, but takes any one CPU of it. */
static void *bind_and_run(void *argument) {
    BoundCall *call = argument;
    call->bound =
        bind_thread(call) || (hwloc_bitmap_singlify(call->cpus) == 0 && bind_thread(call));
    call->run(call->user);
    return NULL;
}

static outflank_status run_on_fastest_kind(BoundCall *call, int *kind) {
    if (!(call->cpus = allowed_cpus(call->topology)))
        return OUTFLANK_ERROR_MEMORY;
    int fastest = keep_fastest(call->topology, call->cpus);
    pthread_t thread;
    bool started = system_start_thread(&thread, CALLER_STACK, bind_and_run, call);
    if (started)
        pthread_join(thread, NULL);
    if (call->bound)
        *kind = fastest;
    hwloc_bitmap_free(call->cpus);
    return started ? OUTFLANK_OK : OUTFLANK_ERROR_THREADS;
}

outflank_status topology_run_on_fast_cores(void (*run)(void *user), void *user, int *kind) {
    BoundCall call = {.run = run, .user = user, .topology = load_topology()};
    outflank_status status = OUTFLANK_OK;
    *kind = -1;
    if (call.topology && ranked_kinds(call.topology) > 0)
        status = run_on_fastest_kind(&call, kind);
    else
        run(user);
    if (call.topology)
        hwloc_topology_destroy(call.topology);
    return status;
}
