/* `outflank profile`: where the nodes and the time go. */
#include <math.h>

#include "frame/frame.h"
#include "train/workload.h"

static const char *const counter_names[COUNTERS] = {
    "visits",      "stability_cuts", "table_cuts", "cutoffs", "first_move_cutoffs",
    "evaluations", "nodes_below"};
static const char *const pass_names[PASSES] = {"look-ahead",  "selective 1", "selective 2",
                                               "selective 3", "exact",       "line"};

static void describe_pass(Text *text, const Statistics *statistics, outflank_pass pass) {
    if (!shared.json) {
        text_printf(text, "%-12s %18s nodes %10.3f s\n", pass_names[pass],
                    grouped(statistics->pass_nodes[pass]).text, statistics->pass_seconds[pass]);
        return;
    }
    text_add_json(text, json_pack("{ss so sf}", "pass", pass_names[pass], "nodes",
                                  encode_count(statistics->pass_nodes[pass]), "seconds",
                                  statistics->pass_seconds[pass]));
}

static double percent(uint64_t part, uint64_t whole) {
    return whole > 0 ? 100.0 * (double)part / (double)whole : 0;
}

static void describe_empties(Text *text, const Statistics *statistics, int empties) {
    const uint64_t *counts = statistics->by_empties[empties];
    if (!shared.json) {
        text_printf(text, "%7d %14s %8.1f%% %6.1f%% %10.1f%% %14s %16s %9.3f\n", empties,
                    grouped(counts[COUNT_VISITS]).text,
                    percent(counts[COUNT_STABILITY_CUTS], counts[COUNT_VISITS]),
                    percent(counts[COUNT_TABLE_CUTS], counts[COUNT_VISITS]),
                    percent(counts[COUNT_FIRST_MOVE_CUTOFFS], counts[COUNT_CUTOFFS]),
                    grouped(counts[COUNT_EVALUATIONS]).text,
                    grouped(counts[COUNT_NODES_BELOW]).text, statistics->seconds_below[empties]);
        return;
    }
    json_t *row = json_pack("{si}", "empties", empties);
    for (int counter = 0; counter < COUNTERS; counter++)
        row = with_member(row, counter_names[counter], encode_count(counts[counter]));
    text_add_json(text,
                  with_member(row, "seconds_below", json_real(statistics->seconds_below[empties])));
}

static void describe_statistics(Text *text, const Statistics *statistics) {
    if (!shared.json)
        text_printf(text, "%7s %14s %9s %7s %11s %14s %16s %9s\n", "empties", "visits", "stability",
                    "table", "first move", "evaluations", "nodes below", "seconds");
    for (int empties = 64; empties >= 0; empties--)
        if (statistics->by_empties[empties][COUNT_VISITS] > 0)
            describe_empties(text, statistics, empties);
    for (outflank_pass pass = 0; pass <= OUTFLANK_PASS_LINE; pass++)
        describe_pass(text, statistics, pass);
}

static void describe_total(Text *text, SearchCost total, double typical_nodes) {
    if (!shared.json) {
        text_printf(text, "%s nodes (geometric mean %s) in %.3f s, %s a second, %.3f s idle\n",
                    grouped(total.nodes).text, grouped((uint64_t)typical_nodes).text, total.seconds,
                    abbreviated((double)total.nodes / total.seconds).text, total.idle_seconds);
        return;
    }
    text_add_json(text, json_pack("{so so sf sf}", "nodes", encode_count(total.nodes),
                                  "geometric_mean_nodes", encode_real(typical_nodes), "seconds",
                                  total.seconds, "idle_seconds", total.idle_seconds));
}

static void profile(const Workload *workload) {
    SearchCost total = {0};
    double log_nodes = 0;
    for (size_t i = 0; i < workload->count; i++) {
        SearchCost cost;
        progress_show("position %zu of %zu", i + 1, workload->count);
        if (!workload_solve(workload, i, &cost))
            return;
        total = cost_sum(total, cost);
        log_nodes += log((double)cost.nodes);
    }
    Text text = {0};
    if (OUTFLANK_STATISTICS)
        describe_statistics(&text, &workload->solver->searcher->workers[0]->statistics);
    describe_total(&text, total, exp(log_nodes / (double)workload->count));
    output_text(&text);
    text_free(&text);
}

static void run_profile(Arguments operands) {
    Workload workload;
    if (workload_open(&workload, operands))
        profile(&workload);
    workload_close(&workload);
}

const Command profile_command = {
    .name = "profile",
    .operands = "INPUT...",
    .summary = "Total the nodes and time of a set under changed search settings",
    .details = "It uses one thread unless told otherwise. A build with -DOUTFLANK_STATISTICS=ON\n"
               "also breaks the first thread's work down by empties and by pass.",
    .options = {setting_options, weights_options, input_options, empties_options},
    .run = run_profile,
};
