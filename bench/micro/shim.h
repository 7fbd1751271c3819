/* Google Benchmark, for benchmarks written in C. */
#ifndef OUTFLANK_BENCH_SHIM_H
#define OUTFLANK_BENCH_SHIM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A list of them ends with a null name. */
typedef struct Benchmark {
    const char *name;

    /* Holds the loop, so that the shim costs one call a measurement and none an iteration.
     * Returns the nodes that it searched, or 0 if it counts none. */
    uint64_t (*run)(void *fixture, uint64_t iterations);

    /* Neither is timed, and `finish` may be null. */
    void *(*prepare)(int isa, int argument);
    void (*finish)(void *fixture);
    int argument;
} Benchmark;

/* What decides the number of iterations. Waiting for another thread may cost no CPU time. */
typedef enum Timer { CPU_TIME, WALL_CLOCK } Timer;

/* Registers a list, which must outlive shim_run, under "PREFIX/NAME". */
void shim_add(const char *prefix, const Benchmark *list, int isa, Timer timer);

/* Adds a line to the report's heading. */
void shim_describe(const char *key, const char *value);

/* Takes Google Benchmark's flags, and returns the exit code. */
int shim_run(int argc, char **argv);

#ifdef __cplusplus
}
#endif

/* Makes the compiler work out an integer that nothing uses. */
#define KEEP(value) __asm__ volatile("" : : "r"(value))

#endif
