/* Describing the machine and the build. */
#include "outflank/machine.h"

#include "base/resources.h"
#include "base/sized.h"
#include "base/system.h"
#include "commit.h"
#include "parallel/runtime.h"
#include "parallel/topology.h"

outflank_status outflank_describe_machine(outflank_machine *described) {
    if (!sized_valid(described))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_machine machine = {.compiler = COMPILER, .commit = COMMIT};
    system_describe(&machine);
    machine.usable_cpus = runtime_cpus();
    machine.cpu_quota = cpu_quota();
    machine.memory_bytes = usable_memory();
    if (!topology_describe(&machine))
        return OUTFLANK_ERROR_MEMORY;
    sized_write(described, &machine, sizeof machine);
    return OUTFLANK_OK;
}

outflank_status outflank_run_on_fast_cores(void (*run)(void *user), void *user, int *kind) {
    int unwanted;
    return run ? topology_run_on_fast_cores(run, user, kind ? kind : &unwanted)
               : OUTFLANK_ERROR_ARGUMENT;
}
