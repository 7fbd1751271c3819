/* `outflank bench`: its options. The benchmark itself is in bench/run and bench/report. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/compare.h"
#include "report/report.h"
#include "report/table.h"
#include "run/document.h"
#include "run/facts.h"

/* The time for the suite that is run when none is named, in units of --score-seconds. A sweep takes
 * under three times as long as its first run. */
#define QUICK_TIME 0.75
#define SWEEP_FIRST_RUN_TIME 3
#define SWEEP_TIME 9

static struct {
    Sweep sweep;
    bool doubling; /* --threads sweep */
    int repeats;
    int first;
    int score; /* a ScoreKind */
    double score_seconds;
    const char *label;
    ReportFiles files;
    bool compare, report, reference, signature;
} settings = {.score = SCORE_KINDS};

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
    CHOICE_OPTION("score", "single|team|multi|perft", &settings.score,
                  "Run only that score, and print only its number"),
    SECONDS_OPTION("score-seconds", &settings.score_seconds,
                   "For each score (default: 20, or no scores if a suite, --first or --weights is "
                   "given)"),
    TEXT_OPTION("label", "TEXT", &settings.label, "Name the result in every table and chart"),
    TEXT_OPTION("html", "FILE", &settings.files.html, "Also write a page with charts"),
    TEXT_OPTION("csv", "FILE", &settings.files.csv, "Also write a row for each result"),
    OPTION_HEADING("Instead of measuring"),
    FLAG_OPTION("compare", &settings.compare,
                "Compare two files saved from --json, the old one first"),
    FLAG_OPTION("report", &settings.report, "Set any number of such files side by side"),
    FLAG_OPTION("reference", &settings.reference,
                "With --report: add the results that ship with Outflank"),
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

static bool plan_suite(SuiteRuns *suite, const Result *result, const char *name) {
    int threads = result->config.threads;
    int cpus = threads < result->machine.usable_cpus ? threads : result->machine.usable_cpus;
    if (!name && !settings.first) {
        double unit = settings.score_seconds > 0 ? settings.score_seconds : USUAL_SCORE_SECONDS;
        suite->first_run_limit = settings.doubling ? SWEEP_FIRST_RUN_TIME * unit : 0;
        suite->total_limit =
            settings.repeats ? 0 : (settings.doubling ? SWEEP_TIME : QUICK_TIME) * unit;
    }
    /* A sweep has more time than a score, so it takes the next larger positions. */
    if (!name)
        name = settings.doubling ? suite_for_team(4 * cpus) : "quick";
    if (!workload_load(&suite->workload, name, settings.first ? settings.first : MAX_PROBLEMS + 1))
        return false;
    suite->repeats = settings.repeats ? settings.repeats : suite->workload.default_repeats;
    suite->sweep = settings.doubling      ? doubling_sweep(threads, result->machine.cores)
                   : settings.sweep.count ? settings.sweep
                                          : (Sweep){{threads}, 1};
    return true;
}

/* Every run gets the table that suits the most threads, so that only the threads differ. */
static bool plan(Result *result, Arguments operands) {
    bool one_score = settings.score != SCORE_KINDS;
    bool plain = operands.count == 0 && !settings.first && !shared.weights_path;
    result->label = settings.label && *settings.label ? settings.label : NULL;
    result->only_score = settings.score;
    result->score_seconds = settings.score_seconds > 0 ? settings.score_seconds
                            : plain || one_score       ? USUAL_SCORE_SECONDS
                                                       : 0;
    result->config = shared.config;
    if (settings.sweep.count > 0)
        result->config.threads = settings.sweep.threads[settings.sweep.count - 1];
    return gather_facts(&result->machine, &result->config) &&
           (one_score ||
            plan_suite(&result->suite, result, operands.count ? operands.values[0] : NULL));
}

static void present(const Result *result) {
    json_t *document = encode_benchmark(result);
    save_report_files(settings.files, document);
    if (shared.json)
        print_json(json_incref(document));
    else if (result->only_score != SCORE_KINDS)
        printf("%.0f\n", result->scores.of[result->only_score].value);
    else
        print_result(result);
    json_decref(document);
}

static void run_benchmark(Arguments operands) {
    Result result = {0};
    if (plan(&result, operands))
        measure(&result);
    if (result.suite.run_count > 0 || result.scores.version)
        present(&result);
    else if (interrupted())
        note("stopped before any run was complete");
    result_free(&result);
}

static void print_signature(Arguments operands) {
    uint64_t nodes = 0;
    if (heeds_only("--signature", "signature threads") && !refuse_operands(operands) &&
        check_isa() && succeeded(outflank_signature(shared.config.isa, &nodes), "run the workload"))
        printf("%" PRIu64 "\n", nodes);
}

static bool check_measuring(Arguments operands) {
    if (!option_needs("reference", "report") ||
        (operands.count > 1 && refuse_operands((Arguments){1, operands.values + 1})))
        return false;
    if (settings.score != SCORE_KINDS) {
        if (operands.count > 0 || settings.doubling || settings.sweep.count > 1)
            return fail(EXIT_BAD_INPUT, "--score takes no SUITE, and only one count of --threads");
        return heeds_only("--score", "score score-seconds threads label html csv", weights_options);
    }
    return (operands.count > 0 && !is_builtin_suite(operands.values[0])) ||
           (options_need(input_options, "a file of positions") &&
            options_need(empties_options, "a file of positions"));
}

static void run_compare(Arguments operands) {
    if (operands.count != 2)
        fail(EXIT_BAD_INPUT, "--compare needs two files: OLD.json NEW.json");
    else if (heeds_only("--compare", "compare threads"))
        compare_results(operands.values[0], operands.values[1]);
}

static void run_report(Arguments operands) {
    if (operands.count == 0 && !settings.reference)
        fail(EXIT_BAD_INPUT, "--report needs files saved from `bench --json`, or --reference");
    else if (heeds_only("--report", "report reference html csv threads") &&
             check_report_files(settings.files, operands))
        report_results(operands, settings.reference, settings.files);
}

static void run_bench(Arguments operands) {
    if (settings.signature + settings.compare + settings.report > 1)
        fail(EXIT_BAD_INPUT, "give only one of --signature, --compare and --report");
    else if (settings.signature)
        print_signature(operands);
    else if (settings.compare)
        run_compare(operands);
    else if (settings.report)
        run_report(operands);
    else if (check_measuring(operands) && check_report_files(settings.files, operands))
        run_benchmark(operands);
}

const Command bench_command = {
    .name = "bench",
    .operands = "[SUITE]",
    .summary = "Score this machine and measure its scaling, checking every answer",
    .details = "With no SUITE it runs `quick` and gives four scores, in about 90 seconds.\n"
               "With --threads sweep it says what limits the scaling, in up to five minutes.\n"
               "SUITE is a file of positions, or one of these:\n"
               "  quick      FFO 40 to 47\n"
               "  ffo-1-19, ffo-20-39, ffo-40-49, ffo-40-59, ffo-60-79\n"
               "  scored, scored-24, scored-26, scored-28: the positions behind the scores\n"
               "  perft      depths 9 to 13 from the start, with every node walked",
    .options = {bench_options, weights_options, input_options, empties_options},
    .run = run_bench,
};
