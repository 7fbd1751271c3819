#include "run/result.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "run/statistics.h"

#define SHORTEST_SECONDS 0.2 /* the system counts in hundredths */
#define NOISY_SPREAD 0.1

PRINTF_LIKE(2) static void warn(Result *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *warning = json_vsprintf(format, arguments);
    va_end(arguments);
    note("warning: %s", json_string_value(warning));
    with_element(result->warnings, warning);
}

/* A large machine is allowed more background work, but never so much as to hide one busy loop. */
static bool is_busy(const Result *result, double other_cpus) {
    return other_cpus > (result->machine.hardware_threads < 16 ? 0.25 : 0.45);
}

static void warn_of_setting(Result *result) {
    const outflank_machine *machine = &result->machine;
    if (machine->cpu_quota > 0 && machine->cpu_quota < machine->hardware_threads)
        warn(result, "a CPU quota holds this process to %.2f CPUs", machine->cpu_quota);
    if (result->config.threads > machine->usable_cpus)
        warn(result, "%d threads share the %d CPUs that this process may use",
             result->config.threads, machine->usable_cpus);
    if (strcmp(machine->huge_pages, "never") == 0 && !result->suite.workload.perft)
        warn(result, "huge pages are turned off, which slows the table");
    /* The load average lags, and counts an earlier benchmark, so it is the last resort. */
    double load = host_load_average();
    if (isnan(host_machine_seconds()) && is_busy(result, load - 1))
        warn(result, "the machine may be busy: its load average is %.1f", load);
}

static void warn_of_runs(Result *result) {
    const SuiteRuns *suite = &result->suite;
    double seconds = 0;
    for (int i = 0; i < suite->run_count; i++)
        seconds += suite->runs[i].load.wall_seconds;
    if (seconds < SHORTEST_SECONDS * suite->run_count)
        warn(result, "the suite's runs were too short to be timed well");
    double widest = 0;
    for (int step = 0; step < steps_measured(suite); step++)
        widest = fmax(widest, suite_step(suite, step, WHOLE_SUITE).spread);
    if (widest > NOISY_SPREAD)
        warn(result, "the suite's repeats differ by up to %s", percent_label(widest).text);
}

static void warn_of_noise(Result *result) {
    double other_cpus = result->load.other_seconds / result->load.wall_seconds;
    if (result->load.wall_seconds >= SHORTEST_SECONDS && is_busy(result, other_cpus))
        warn(result, "the machine was busy: other work took %.1f CPUs", other_cpus);
    ScoreKind worst = SINGLE;
    double losses[SCORE_KINDS];
    for (ScoreKind kind = 0; kind < SCORE_KINDS; kind++) {
        losses[kind] = slowdown(result->scores.of[kind].rates, result->scores.of[kind].rounds);
        worst = losses[kind] > losses[worst] ? kind : worst;
    }
    if (losses[worst] > 0)
        warn(result, "the machine slowed during the run, as from heat or other work: %s by %s",
             score_names[worst], percent_label(losses[worst]).text);
}

void measure(Result *result) {
    time_t now = time(NULL);
    strftime(result->date, sizeof result->date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    result->warnings = json_array();
    warn_of_setting(result);
    Load start = load_now();
    if (result->suite.workload.count > 0)
        run_suite(&result->suite, result->config);
    if (result->score_seconds > 0 && runs_complete(&result->suite) && runs_right(&result->suite))
        result->scores = measure_scores(&result->config, result->machine.usable_cpus,
                                        result->only_score, result->score_seconds);
    result->load = load_since(start);
    warn_of_runs(result);
    warn_of_noise(result);
}

void result_free(Result *result) {
    free_runs(&result->suite);
    json_decref(result->warnings);
}

bool result_right(const Result *result) {
    return runs_right(&result->suite) && !result->scores.wrong;
}

bool result_complete(const Result *result) {
    return runs_complete(&result->suite) &&
           (result->score_seconds == 0 || result->scores.version || !result_right(result));
}
