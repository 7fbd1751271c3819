#include "bench/conditions.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define BUSY_CPUS 0.25       /* of other work; on a large machine, */
#define BUSY_SHARE 0.02      /* this share of it */
#define SHORTEST_SECONDS 0.2 /* the system counts in hundredths */
#define NOISY_SPREAD 0.1

Load load_now(void) {
    return (Load){wall_seconds(), host_machine_seconds(), host_own_seconds()};
}

PRINTF_LIKE(2) static void warn(Results *results, const char *format, ...) {
    char *warning = results->warnings[results->warning_count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning, sizeof results->warnings[0], format, arguments);
    va_end(arguments);
    note("warning: %s", warning);
}

static bool is_busy(const Results *results, double other_cpus) {
    return other_cpus > fmax(BUSY_CPUS, BUSY_SHARE * results->machine.hardware_threads);
}

void warn_of_setting(Results *results) {
    const outflank_machine *machine = &results->machine;
    if (machine->cpu_quota > 0 && machine->cpu_quota < machine->hardware_threads)
        warn(results, "a CPU quota holds this process to %.2f CPUs", machine->cpu_quota);
    if (results->config.threads > machine->usable_cpus)
        warn(results, "%d threads share the %d CPUs that this process may use",
             results->config.threads, machine->usable_cpus);
    if (strcmp(machine->huge_pages, "never") == 0 && !results->workload.perft)
        warn(results, "huge pages are turned off, which slows the table");
    /* The load average lags, and counts an earlier benchmark, so it is only a stand-in. */
    double load = host_load_average();
    if (isnan(host_machine_seconds()) && is_busy(results, load - 1))
        warn(results, "the machine may be busy: its load average is %.1f", load);
}

void warn_of_noise(Results *results, Load at_start) {
    Load now = load_now();
    double seconds = now.wall - at_start.wall;
    double others = (now.all_work - at_start.all_work - now.own_work + at_start.own_work) / seconds;
    if (seconds < SHORTEST_SECONDS * results->run_count)
        warn(results, "the runs were too short to be timed well");
    if (seconds >= SHORTEST_SECONDS && is_busy(results, others))
        warn(results, "the machine was busy: other work took %.1f CPUs", others);
    double widest = 0;
    for (int step = 0; step < steps_measured(results); step++)
        widest = fmax(widest, figures_of(results, step, WHOLE_SUITE).spread);
    if (widest > NOISY_SPREAD)
        warn(results, "the repeats' times differ by up to %s", percent_label(widest).text);
}
