#include "shim.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <memory>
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

/* Google Benchmark takes a flag from the environment too, and does not say what it found. */
static std::string flag_value(int argc, char **argv, const std::string &prefix,
                              const char *variable) {
    const char *value = std::getenv(variable);
    for (int i = 1; i < argc; i++)
        if (std::string(argv[i]).rfind(prefix, 0) == 0)
            value = argv[i] + prefix.size();
    return value ? value : "";
}

/* Google Benchmark never looks whether its writes to --benchmark_out succeeded. */
template <class Reporter> struct Checked : Reporter {
    template <class... Options>
    explicit Checked(bool *verdict, Options... options) : Reporter(options...), written(verdict) {}

    void Finalize() override {
        Reporter::Finalize();
        *written = this->GetOutputStream().flush().good();
    }

    bool *written;
};

/* Null if no file is asked for. */
static std::unique_ptr<benchmark::BenchmarkReporter> file_reporter(int argc, char **argv,
                                                                   bool *written) {
    if (flag_value(argc, argv, "--benchmark_out=", "BENCHMARK_OUT").empty())
        return nullptr;
    std::string format = flag_value(argc, argv, "--benchmark_out_format=", "BENCHMARK_OUT_FORMAT");
    if (format == "console")
        return std::make_unique<Checked<benchmark::ConsoleReporter>>(
            written, benchmark::ConsoleReporter::OO_None);
    if (format == "csv")
        return std::make_unique<Checked<benchmark::CSVReporter>>(written);
    return std::make_unique<Checked<benchmark::JSONReporter>>(written);
}

/* Google Benchmark answers a bad value as it does --help: it prints its usage and exits with 0. */
static void parse_flags(int *argc, char **argv) {
    static bool exit_is_a_refusal =
        std::find(argv, argv + *argc, std::string("--help")) == argv + *argc;
    std::atexit([] {
        if (!exit_is_a_refusal)
            return;
        std::cerr << "outflank-microbench: a flag has a bad value; see --help\n";
        std::_Exit(2);
    });
    benchmark::Initialize(argc, argv);
    exit_is_a_refusal = false;
}

int shim_run(int argc, char **argv) {
    bool written = true;
    auto reporter = file_reporter(argc, argv, &written);
    parse_flags(&argc, argv);
    bool ran = !benchmark::ReportUnrecognizedArguments(argc, argv) &&
               benchmark::RunSpecifiedBenchmarks(nullptr, reporter.get()) > 0;
    benchmark::Shutdown();
    if (!written || !std::cout.flush()) {
        std::cerr << "outflank-microbench: cannot write the output\n";
        return 4;
    }
    return ran ? 0 : 2;
}
