/* The results for a terminal. */
#include <inttypes.h>

#include "bench/facts.h"
#include "bench/results.h"

static void add_figures(Text *text, Figures figures) {
    text_printf(text, " %15s %10.3f %7s %8s", grouped((uint64_t)figures.nodes).text,
                figures.seconds, percent_label(figures.spread).text,
                abbreviated(figures.nodes_per_second).text);
}

static void add_problem_row(Text *text, const Problem *problem, Figures figures) {
    if (problem->depth > 0)
        text_printf(text, "%13s", "");
    else
        text_printf(text, "%7d %+5" PRId64, outflank_empties(&problem->position), figures.answer);
    add_figures(text, figures);
    text_add(text, "  ");
    text_add_printable(text, problem->name);
    if (figures.wrong)
        text_printf(text, "  %sWRONG%s", style(RED), style(PLAIN));
    text_add(text, "\n");
}

static void add_problems(Text *text, const Results *results, int step) {
    const Workload *workload = &results->workload;
    Figures total = figures_of(results, step, WHOLE_SUITE);
    text_printf(text, "\n%d thread%s, median of %d run%s\n", total.threads, plural(total.threads),
                total.repeats, plural(total.repeats));
    text_printf(text, "%s%13s %15s %10s %7s %8s  position%s\n", style(BOLD),
                workload->perft ? "" : "empties score", "nodes", "seconds", "spread", "nodes/s",
                style(PLAIN));
    for (int i = 0; i < workload->count && i < MAX_SHOWN; i++)
        add_problem_row(text, &workload->problems[i], figures_of(results, step, i));
    if (workload->count > MAX_SHOWN)
        text_printf(text, "and %d more, which --json lists\n", workload->count - MAX_SHOWN);
    text_printf(text, "%s%13s", style(BOLD), "total");
    add_figures(text, total);
    text_printf(text, "%s\n", style(PLAIN));
}

static void add_scaling(Text *text, const Results *results) {
    int base = results->sweep.threads[0];
    text_printf(text, "\nScaling, against %d thread%s\n", base, plural(base));
    text_printf(text, "%s%7s %9s %7s %8s %8s %10s %11s %6s %12s%s\n", style(BOLD), "threads",
                "seconds", "spread", "nodes/s", "speed-up", "efficiency", "extra nodes", "idle",
                "thread speed", style(PLAIN));
    for (int step = 0; step < steps_measured(results); step++) {
        Figures total = figures_of(results, step, WHOLE_SUITE);
        text_printf(
            text, "%7d %9.3f %7s %8s %8.2f %10s %11s %6s %12s\n", total.threads, total.seconds,
            percent_label(total.spread).text, abbreviated(total.nodes_per_second).text,
            total.speedup, percent_label(total.losses.efficiency).text,
            percent_label(total.losses.extra_nodes).text, percent_label(total.losses.idle).text,
            percent_label(total.losses.thread_speed).text);
    }
}

void add_results_table(Text *text, const Results *results) {
    add_facts(text, add_fact_line, &results->machine, &results->config);
    add_fact_line(text, "Suite", results->workload.name);
    add_problems(text, results, steps_measured(results) - 1);
    if (steps_measured(results) > 1)
        add_scaling(text, results);
    text_printf(text, "\n%s", style(results_right(results) ? PLAIN : RED));
    add_verdict(text, results);
    text_printf(text, "%s\n", style(PLAIN));
    const Scores *scores = &results->scores;
    if (scores->version)
        text_printf(text,
                    "\n%sScores: %s on one thread, %s on %d%s (version %d; higher is better)\n",
                    style(BOLD), score_label(scores->single).text, score_label(scores->multi).text,
                    scores->threads, style(PLAIN), scores->version);
}
