#include "bench/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void json_machine(Text *json, const Saved *saved) {
    json_begin_object(json, NULL);
    json_text(json, "file", saved->path);
    json_text(json, "cpu", saved_text(saved, "machine", "cpu"));
    json_text(json, "version", saved_text(saved, NULL, "version"));
    json_text(json, "suite", saved_text(saved, "suite", "name"));
    json_text(json, "digest", saved_text(saved, "suite", "digest"));
    json_bool(json, "complete", saved->complete);
    json_scores(json, &saved->scores);
    json_begin_array(json, "scaling");
    for (const Step *step = saved->steps; step < saved->steps + saved->step_count; step++) {
        json_begin_object(json, NULL);
        json_int(json, "threads", step->threads);
        json_double(json, "seconds", step->seconds);
        json_double(json, "nodes_per_second", step->nodes_per_second);
        json_double(json, "speedup", step->speedup);
        json_losses(json, step->losses);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void add_row(Text *text, const Saved *saved) {
    const Step *most = &saved->steps[saved->step_count - 1];
    Losses losses = saved_losses(saved);
    text_printf(text, "%7s %7s %7d %9.3f %8s %10s %11s %6s %12s  ",
                score_label(saved->scores.single).text, score_label(saved->scores.multi).text,
                most->threads, most->seconds, abbreviated(most->nodes_per_second).text,
                percent_label(losses.efficiency).text, percent_label(losses.extra_nodes).text,
                percent_label(losses.idle).text, percent_label(losses.thread_speed).text);
    text_add_printable(text, saved->path);
    text_add(text, ": ");
    text_add_printable(text, saved_text(saved, "machine", "cpu"));
    text_add(text, ", ");
    text_add_printable(text, saved_text(saved, "suite", "name"));
    text_add(text, saved->complete ? "\n" : ", cut short\n");
}

static void print_report(Saved *const *machines, int count) {
    Text text = {0};
    if (shared.json) {
        json_begin_object(&text, NULL);
        json_int(&text, "format", RESULTS_FORMAT);
        json_begin_array(&text, "machines");
    } else {
        text_printf(&text, "%s%7s %7s %7s %9s %8s %10s %11s %6s %12s%s\n", style(BOLD), "single",
                    "multi", "threads", "seconds", "nodes/s", "efficiency", "extra nodes", "idle",
                    "thread speed", style(PLAIN));
    }
    for (int i = 0; i < count; i++)
        (shared.json ? json_machine : add_row)(&text, machines[i]);
    if (shared.json) {
        json_end_array(&text);
        json_end_line(&text);
    }
    output_text(&text);
    text_free(&text);
}

void report_results(Arguments files, const char *page) {
    if (files.count == 0) {
        fail(EXIT_BAD_INPUT, "--report needs files saved from `bench --json`");
        return;
    }
    if (!check_output("--html", page, files))
        return;
    Saved **machines = must_have(calloc(files.count, sizeof(Saved *)));
    int count = 0;
    for (int i = 0; i < files.count; i++)
        count += (machines[count] = saved_load(files.values[i])) != NULL;
    if (count == files.count) {
        if (report_caveat(machines, count))
            note("%s", report_caveat(machines, count));
        Text html = {0};
        if (page) {
            add_report_page(&html, machines, count);
            save_file(page, html.bytes, html.length);
        }
        text_free(&html);
        print_report(machines, count);
    }
    while (count > 0)
        saved_free(machines[--count]);
    free(machines);
}
