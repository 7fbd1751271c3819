/* outflank-microbench: each benchmark, on each instruction set that runs here. */
#include <outflank.h>

#include "built_isas.h"
#include "shim.h"

extern const Benchmark call_benchmarks[], split_benchmarks[];

#define DECLARE(name, NAME) \
    extern const Benchmark kernel_benchmarks_##name[], table_benchmarks_##name[];
BUILT_ISAS(DECLARE)

static void add_isa(outflank_isa isa, const Benchmark *kernels, const Benchmark *table) {
    if (!outflank_isa_available(isa))
        return;
    shim_add(outflank_isa_name(isa), kernels, isa, CPU_TIME);
    shim_add(outflank_isa_name(isa), table, isa, CPU_TIME);
    shim_add(outflank_isa_name(isa), call_benchmarks, isa, CPU_TIME);
}

int main(int argc, char **argv) {
    outflank_machine machine = {.size = sizeof machine};
    outflank_describe_machine(&machine);
    shim_describe("outflank", outflank_version());
    shim_describe("commit", machine.commit);
    shim_describe("compiler", machine.compiler);
    shim_describe("cpu", machine.cpu);

#define ADD(name, NAME) \
    add_isa(OUTFLANK_ISA_##NAME, kernel_benchmarks_##name, table_benchmarks_##name);
    BUILT_ISAS(ADD)
    shim_add("split", split_benchmarks, OUTFLANK_ISA_BEST, WALL_CLOCK);
    return shim_run(argc, argv);
}
