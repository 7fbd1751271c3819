#include "shim.h"

#include <benchmark/benchmark.h>

#include <iostream>
#include <string>

static void measure(benchmark::State &state, const Benchmark *measured, int isa) {
    void *fixture = measured->prepare(isa, measured->argument);
    uint64_t nodes = 0;
    while (state.KeepRunningBatch(state.max_iterations))
        nodes += measured->run(fixture, state.max_iterations);
    /* The CSV reporter aborts on a counter of our own that only some benchmarks have. */
    if (nodes > 0)
        state.SetItemsProcessed(static_cast<int64_t>(nodes));
    if (measured->finish)
        measured->finish(fixture);
}

void shim_add(const char *prefix, const Benchmark *list, int isa, Timer timer) {
    for (; list->name; list++) {
        std::string name = std::string(prefix) + "/" + list->name;
        auto *added = benchmark::RegisterBenchmark(name.c_str(), measure, list, isa);
        if (timer == WALL_CLOCK)
            added->UseRealTime();
    }
}

void shim_describe(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
}

int shim_run(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    bool ran = !benchmark::ReportUnrecognizedArguments(argc, argv) &&
               benchmark::RunSpecifiedBenchmarks() > 0;
    benchmark::Shutdown();
    if (!std::cout.flush()) {
        std::cerr << "outflank-microbench: cannot write the output\n";
        return 4;
    }
    return ran ? 0 : 2;
}
