/* The results as one page, with no script and nothing to fetch. */
#include "bench/charts.h"
#include "bench/facts.h"

static void add_fact(Text *html, const char *name, const char *value) {
    text_printf(html, "<dt>%s</dt><dd>", name);
    add_markup_text(html, value);
    text_add(html, "</dd>\n");
}

static void add_scores(Text *html, const Scores *scores) {
    text_printf(html,
                "<div class='scores'><div><b>%s</b>one thread</div><div><b>%s</b>%d thread%s</div>"
                "</div>\n<p class='help'>Scores of version %d. Higher is better.</p>\n",
                score_label(scores->single).text, score_label(scores->multi).text, scores->threads,
                plural(scores->threads), scores->version);
}

static void add_heading(Text *html, const Results *results) {
    begin_page(html, results->workload.name);
    if (results->scores.version)
        add_scores(html, &results->scores);
    Figures total = figures_of(results, steps_measured(results) - 1, WHOLE_SUITE);
    text_printf(html, "<p><b>%s</b> and <b>%s nodes per second</b> with %d thread%s on ",
                duration_label(total.seconds).text, abbreviated(total.nodes_per_second).text,
                total.threads, plural(total.threads));
    add_markup_text(html, results->machine.cpu);
    text_printf(html, ".</p>\n<p%s>",
                !results_right(results)                                    ? " class='wrong'"
                : results->workload.left_out || !results_complete(results) ? " class='warning'"
                                                                           : "");
    add_verdict(html, results);
    text_add(html, "</p>\n");
    for (int i = 0; i < results->warning_count; i++)
        text_printf(html, "<p class='warning'>Warning: %s.</p>\n", results->warnings[i]);
}

static void add_totals(Text *html, const Results *results) {
    text_add(html,
             "<h2>Totals</h2>\n<table>\n"
             "<thead><tr><th>threads<th>runs<th>seconds<th>spread<th>nodes<th>nodes/s<th>speed-up"
             "<th>efficiency<th>extra nodes<th>idle<th>thread speed<tbody>\n");
    for (int step = 0; step < steps_measured(results); step++) {
        Figures total = figures_of(results, step, WHOLE_SUITE);
        text_printf(html,
                    "<tr><td data-column='threads'>%d<td data-column='runs'>%d"
                    "<td data-column='seconds'>%.3f",
                    total.threads, total.repeats, total.seconds);
        add_cell(html, "spread", percent_label(total.spread).text);
        add_cell(html, "nodes", abbreviated(total.nodes).text);
        add_cell(html, "nodes/s", abbreviated(total.nodes_per_second).text);
        text_printf(html, "<td data-column='speed-up'>%.2f", total.speedup);
        add_cell(html, "efficiency", percent_label(total.losses.efficiency).text);
        add_cell(html, "extra nodes", percent_label(total.losses.extra_nodes).text);
        add_cell(html, "idle", percent_label(total.losses.idle).text);
        add_cell(html, "thread speed", percent_label(total.losses.thread_speed).text);
        text_add(html, "\n");
    }
    text_add(html, "</table>\n<p class='help'>Medians over the runs, with scaling against "
                   "the first row. Spread is the slowest run less the fastest. Thread speed is the "
                   "nodes per second of a thread that is not idle.</p>\n");
}

static void add_scaling(Text *html, const Results *results) {
    text_add(html, "<div class='pair'><section><h2>Speed-up</h2>\n");
    draw_speedup(html, results);
    text_add(html, "<p class='help'><i class='time'></i>in time, with the range of the runs &ensp;"
                   "<i class='rate'></i>in nodes per second &ensp;<i class='ideal'></i>ideal</p>\n"
                   "</section><section><h2>Where the threads' time goes</h2>\n");
    draw_losses(html, results);
    text_add(html, LOSSES_LEGEND);
    text_add(html, results->workload.perft ? ", or idle" : " &ensp;<i class='idle'></i>idle");
    text_add(html, "</p>\n</section></div>\n");
}

static void add_problems(Text *html, const Results *results, int step) {
    int threads = results->sweep.threads[step];
    text_printf(html, "<h2>Positions, with %d thread%s</h2>\n<div class='pair' id='positions'>",
                threads, plural(threads));
    draw_problems(html, results, step);
    text_add(html, "</div>\n");
    if (results->workload.count > MAX_SHOWN)
        text_printf(html, "<p class='help'>The first %d of %d.</p>\n", MAX_SHOWN,
                    results->workload.count);
}

static void add_machine(Text *html, const Results *results) {
    text_add(html, "<h2>Machine</h2>\n<dl>\n");
    add_facts(html, add_fact, &results->machine, &results->config);
    add_fact(html, "Suite digest", workload_digest(&results->workload).text);
    add_fact(html, "Date", results->date);
    text_add(html, "</dl>\n");
    draw_topology(html, &results->machine);
    text_add(html, "<p class='help'>Each column is a core, and each box a hardware thread. An "
                   "unfilled one was outside this process's CPU set.</p>\n");
}

void add_results_page(Text *html, const Results *results) {
    add_heading(html, results);
    add_totals(html, results);
    if (steps_measured(results) > 1)
        add_scaling(html, results);
    add_problems(html, results, steps_measured(results) - 1);
    add_machine(html, results);
    text_add(html, "</html>\n");
}
