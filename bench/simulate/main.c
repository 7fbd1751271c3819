/* outflank-simulate: how the search would scale on more threads than this machine has. */
#include "charges.h"
#include "frame/frame.h"
#include "frame/program.h"
#include "lines.h"
#include "train/workload.h"

enum { MOST_COUNTS = 16, LONGEST_CHARGE = 1000000 };

#define LEFT_OUT "memory bandwidth, cache traffic beyond the charges, SMT and clock speed"

static int thread_counts[MOST_COUNTS + 1] = {2, 16, 32, 64};

static bool parse_counts(const Option *option, const char *value) {
    int *counts = option->target;
    const char *rest = value;
    for (int i = 0; i < MOST_COUNTS; i++, rest++) {
        int64_t threads;
        rest = scan_integer(rest, 2, OUTFLANK_MAX_THREADS, &threads);
        if (!rest || (*rest && *rest != ','))
            break;
        counts[i] = (int)threads;
        counts[i + 1] = 0;
        if (!*rest)
            return true;
    }
    return refuse_value(option, value, "up to %d counts from 2 to %d", MOST_COUNTS,
                        OUTFLANK_MAX_THREADS);
}

static const Option simulate_options[] = {
    CUSTOM_OPTION("threads", "N,...", parse_counts, thread_counts, "What to simulate (2,16,32,64)"),
    INT_OPTION("sharing", "FACTOR", &charges.sharing_factor, 0, 1000,
               "Multiplies every cost of sharing (1)"),
    INT_OPTION("node", "NS", &charges.node, 1, LONGEST_CHARGE, "The cost of a node"),
    INT_OPTION("probe", "NS", &charges.probe, 0, LONGEST_CHARGE, "Of a contended table line"),
    INT_OPTION("split", "NS", &charges.split, 0, LONGEST_CHARGE, "Of publishing a split"),
    INT_OPTION("join", "NS", &charges.join, 0, LONGEST_CHARGE, "Of taking another thread's task"),
    INT_OPTION("abort", "NS", &charges.abort, 0, LONGEST_CHARGE, "Of a cut, to each thread in it"),
    INT_OPTION("scan", "NS", &charges.scan, 0, LONGEST_CHARGE,
               "Of a look at another thread's splits"),
    END_OF_OPTIONS};

static bool simulate(Workload *workload, int threads, SearchCost *total) {
    bool going = workload_set_threads(workload, threads);
    *total = (SearchCost){0};
    for (size_t i = 0; going && i < workload->count; i++) {
        SearchCost cost = {0};
        progress_show("%d threads: position %zu of %zu", threads, i + 1, workload->count);
        going = workload_solve(workload, i, &cost);
        *total = cost_sum(*total, cost);
    }
    return going;
}

static void report(int threads, SearchCost alone, SearchCost team) {
    double speed_up = alone.seconds / team.seconds;
    double extra_nodes = (double)team.nodes / (double)alone.nodes - 1;
    double idle = team.idle_seconds / (team.seconds * threads);
    double lines = 1e6 * (double)lines_take_count() / (double)team.nodes;
    double taken = 1e6 * (double)charges_take_helped_tasks() / (double)team.nodes;
    Text text = {0};
    if (shared.json) {
        text_add_json(&text, json_pack("{sb ss si si so so so so so so}", "simulated", true,
                                       "left_out", LEFT_OUT, "threads", threads, "sharing_factor",
                                       charges.sharing_factor, "nodes", encode_count(team.nodes),
                                       "speed_up", encode_real(speed_up), "extra_nodes",
                                       encode_real(extra_nodes), "idle", encode_real(idle),
                                       "lines_per_million_nodes", encode_real(lines),
                                       "helped_tasks_per_million_nodes", encode_real(taken)));
    } else {
        text_printf(&text,
                    "%4d simulated threads: speed-up %6.2f, %+5.1f%% nodes, %4.1f%% idle, "
                    "%6.0f lines and %4.0f helped tasks per million nodes\n",
                    threads, speed_up, 100 * extra_nodes, 100 * idle, lines, taken);
    }
    output_text(&text);
    text_free(&text);
}

static void run_simulate(Arguments inputs) {
    interrupt_install();
    /* The default grows with the threads, and every run must have the same table. */
    if (shared.config.hash_bytes == 0)
        shared.config.hash_bytes = (uint64_t)1 << 30;
    Workload workload;
    SearchCost alone;
    SearchCost team;
    bool going = workload_open(&workload, inputs) && simulate(&workload, 1, &alone);
    for (const int *threads = thread_counts;
         going && *threads && simulate(&workload, *threads, &team); threads++)
        report(*threads, alone, team);
    workload_close(&workload);
    if (going && !shared.json)
        note("these figures are simulated, and leave out " LEFT_OUT);
}

static const Command simulate_command = {
    .name = "simulate",
    .standalone = true,
    .operands = "FILE...",
    .summary = "Run the search on simulated threads, in lockstep on a virtual clock",
    .options = {simulate_options, setting_options, weights_options},
    .run = run_simulate,
};

int main(int argc, char **argv) {
    return run_standalone(&simulate_command, argc, argv);
}
