/* `outflank bench`. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/compare.h"
#include "bench/facts.h"
#include "bench/report.h"

static struct {
    Sweep sweep;
    bool doubling; /* --threads sweep */
    int repeats;
    int first;
    const char *page;
    double score_seconds;
    bool compare, report, signature;
} settings;

static int by_count(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static bool parse_sweep(const Option *option, const char *value) {
    Sweep *sweep = option->target;
    sweep->count = 0;
    if ((settings.doubling = strcmp(value, "sweep") == 0))
        return true;
    int64_t threads = 0;
    const char *rest = value;
    while (sweep->count < MAX_SWEEP &&
           (rest = scan_integer(rest, 1, OUTFLANK_MAX_THREADS, &threads))) {
        int count = (int)threads;
        if (!bsearch(&count, sweep->threads, sweep->count, sizeof count, by_count))
            sweep->threads[sweep->count++] = count;
        qsort(sweep->threads, sweep->count, sizeof count, by_count);
        if (!*rest)
            return true;
        if (*rest++ != ',')
            break;
    }
    return refuse_value(option, value, "'sweep', or up to %d counts from 1 to %d, such as 1,2,4",
                        MAX_SWEEP, OUTFLANK_MAX_THREADS);
}

static const Option bench_options[] = {
    CUSTOM_OPTION("threads", "N,N...", parse_sweep, &settings.sweep,
                  "Thread counts to try, or 'sweep' for 1, 2, 4 and so on up to the default, which "
                  "is the CPUs this process may use"),
    INT_OPTION("repeat", "N", &settings.repeats, 1, MAX_REPEATS,
               "Runs at each thread count (default: suits the suite)"),
    INT_OPTION("first", "N", &settings.first, 1, MAX_PROBLEMS, "Take only the first N positions"),
    TEXT_OPTION("html", "FILE", &settings.page, "Also write the results as a page with charts"),
    FLAG_OPTION("compare", &settings.compare,
                "Compare two files saved from --json, the old one first"),
    FLAG_OPTION("report", &settings.report, "Set any number of such files side by side"),
    SECONDS_OPTION("score-seconds", &settings.score_seconds,
                   "For each of the two scores (default: 25, unless a suite, --first, --repeat or "
                   "--weights is given)"),
    FLAG_OPTION("signature", &settings.signature,
                "Print the nodes of a fixed one-thread workload, which are the same on every ISA "
                "and compiler"),
    END_OF_OPTIONS};

/* The powers of two, and the point at which threads begin to share cores. */
static Sweep doubling_sweep(int most, int cores) {
    Sweep sweep = {0};
    for (int threads = 1; threads <= most; threads++)
        if ((threads & (threads - 1)) == 0 || threads == cores || threads == most)
            sweep.threads[sweep.count++] = threads;
    return sweep;
}

/* Every run gets the table that suits the most threads, so that only the threads differ. */
static bool make_plan(Results *results) {
    results->repeats = settings.repeats ? settings.repeats : results->workload.default_repeats;
    results->sweep = settings.sweep;
    results->config = shared.config;
    if (settings.sweep.count > 0)
        results->config.threads = settings.sweep.threads[settings.sweep.count - 1];
    if (!gather_facts(&results->machine, &results->config))
        return false;
    if (settings.doubling)
        results->sweep = doubling_sweep(results->config.threads, results->machine.cores);
    else if (settings.sweep.count == 0)
        results->sweep = (Sweep){{results->config.threads}, 1};
    return true;
}

static void present(const Results *results) {
    Text text = {0};
    if (settings.page) {
        add_results_page(&text, results);
        save_file(settings.page, text.bytes, text.length);
        text_clear(&text);
    }
    (shared.json ? add_results_json : add_results_table)(&text, results);
    output_text(&text);
    text_free(&text);
}

static void add_scores(Results *results, Arguments operands) {
    bool plain =
        operands.count == 0 && !settings.first && !settings.repeats && !shared.weights_path;
    double seconds = settings.score_seconds;
    outflank_config config = results->config;
    Text weights = {0};
    if ((plain || seconds > 0) && results_complete(results) && results_right(results) &&
        load_weights(&config, &weights))
        results->scores = measure_scores(&config, seconds > 0 ? seconds : USUAL_SCORE_SECONDS);
    text_free(&weights);
}

static void run_suite(Arguments operands) {
    Results results = {0};
    int most = settings.first ? settings.first : MAX_PROBLEMS + 1;
    if (check_output("--html", settings.page, operands) &&
        workload_load(&results.workload, operands, most) && make_plan(&results))
        measure(&results);
    if (results.run_count > 0)
        add_scores(&results, operands);
    if (results.run_count > 0)
        present(&results);
    else if (interrupted())
        note("stopped before any run was complete");
    results_free(&results);
}

static void print_signature(Arguments operands) {
    uint64_t nodes = 0;
    if (!refuse_operands(operands) && check_isa() &&
        succeeded(outflank_signature(shared.config.isa, &nodes), "run the workload"))
        printf("%" PRIu64 "\n", nodes);
}

static void run_bench(Arguments operands) {
    if (settings.signature + settings.compare + (settings.report || settings.page) > 1)
        fail(EXIT_BAD_INPUT, "give only one of --signature, --compare and --report or --html");
    else if (settings.report)
        report_results(operands, settings.page);
    else if (settings.signature)
        print_signature(operands);
    else if (settings.compare && operands.count != 2)
        fail(EXIT_BAD_INPUT, "--compare needs two files: OLD.json NEW.json");
    else if (settings.compare)
        compare_results(operands.values[0], operands.values[1]);
    else
        run_suite(operands);
}

const Command bench_command = {
    .name = "bench",
    .operands = "[SUITE]",
    .summary = "Measure the solver's speed and scaling, checking every answer",
    .details = "With no SUITE it gives two scores, for one thread and for all, in a minute.\n"
               "SUITE is a file of positions, or one of these:\n"
               "  quick      FFO 40 to 47, three times (the default)\n"
               "  ffo-1-19, ffo-20-39, ffo-40-49, ffo-40-59, ffo-60-79\n"
               "  scored     the positions behind the scores\n"
               "  perft      depths 9 to 13 from the start, with every node walked\n"
               "For its scaling, try: outflank bench ffo-40-49 --threads sweep --html FILE",
    .options = {bench_options, weights_options, input_options, empties_options},
    .run = run_bench,
};
