/* The page of `bench --report`. */
#include <math.h>
#include <stdlib.h>

#include "bench/charts.h"
#include "bench/report.h"

static void add_name(Text *html, const Saved *saved, int number) {
    text_printf(html, "<i class='hue%d'></i><b>", number % HUES);
    add_markup_text(html, saved_text(saved, "machine", "cpu"));
    text_add(html, "</b> <span class='help'>");
    add_markup_text(html, saved->path);
    text_add(html, "</span>");
}

static void add_bar(Text *html, const char *kind, double share, const char *label) {
    text_printf(html, "<div class='bar'><span class='%s' style='width:%.1f%%'></span>%s</div>\n",
                kind, 80 * share, label);
}

static void add_score_bars(Text *html, Saved *const *machines, int count, bool multi) {
    double best = 0;
    for (int i = 0; i < count; i++)
        best = fmax(best, multi ? machines[i]->scores.multi : machines[i]->scores.single);
    text_printf(html, "<section><h2>Score, %s</h2>\n", multi ? "all threads" : "one thread");
    for (int i = 0; i < count; i++) {
        double score = multi ? machines[i]->scores.multi : machines[i]->scores.single;
        char hue[] = {'h', 'u', 'e', (char)('0' + i % HUES), '\0'};
        add_name(html, machines[i], i);
        if (score > 0)
            add_bar(html, hue, score / best, score_label(score).text);
        else
            text_add(html, "<div class='help'>Saved without scores</div>\n");
    }
    text_add(html, "</section>\n");
}

static void add_table(Text *html, Saved *const *machines, int count) {
    text_add(html, "<h2>With the most threads</h2>\n<table>\n<thead><tr><th>machine<th>version"
                   "<th>suite<th>threads<th>seconds<th>nodes/s<th>efficiency<tbody>\n");
    for (int i = 0; i < count; i++) {
        const Saved *saved = machines[i];
        const Step *most = &saved->steps[saved->step_count - 1];
        text_add(html, "<tr><td class='name'>");
        add_name(html, saved, i);
        add_cell(html, "version", saved_text(saved, NULL, "version"));
        add_cell(html, "suite", saved_text(saved, "suite", "name"));
        text_add(html, saved->complete ? "" : ", cut short");
        add_cell(html, "threads", grouped(most->threads).text);
        add_cell(html, "seconds", duration_label(most->seconds).text);
        add_cell(html, "nodes/s", abbreviated(most->nodes_per_second).text);
        add_cell(html, "efficiency", percent_label(saved_losses(saved).efficiency).text);
        text_add(html, "\n");
    }
    text_add(html, "</table>\n");
}

/* From a sweep, or else from the two scores. A sweep's first step is taken as ideal. */
static Curve curve_of(const Saved *saved) {
    Curve curve = {0};
    for (int i = 0; saved->step_count > 1 && i < saved->step_count; i++) {
        curve.threads[i] = saved->steps[i].threads;
        curve.speedups[curve.count++] = saved->steps[i].speedup * saved->steps[0].threads;
    }
    if (curve.count == 0 && saved->scores.threads > 1)
        curve =
            (Curve){2, {1, saved->scores.threads}, {1, saved->scores.multi / saved->scores.single}};
    return curve;
}

static void add_curves(Text *html, Saved *const *machines, int count) {
    Curve *curves = must_have(calloc((unsigned)count, sizeof *curves));
    bool any = false;
    for (int i = 0; i < count; i++)
        any |= (curves[i] = curve_of(machines[i])).count > 0;
    for (int as_efficiency = 0; any && as_efficiency < 2; as_efficiency++) {
        text_printf(html, "<section><h2>%s</h2>\n", as_efficiency ? "Efficiency" : "Speed-up");
        draw_machines(html, curves, count, as_efficiency);
        text_add(html, "</section>\n");
    }
    free(curves);
}

static void add_losses(Text *html, Saved *const *machines, int count) {
    static const char *const kinds[] = {"time", "rate", "slow", "idle"};
    text_add(html, "<h2>Where the threads' time goes</h2>\n");
    for (int i = 0; i < count; i++) {
        Losses losses = saved_losses(machines[i]);
        add_name(html, machines[i], i);
        if (isnan(losses.efficiency)) {
            text_add(html, "<div class='help'>Measured at one thread count only</div>\n");
            continue;
        }
        double tops[LOSS_KINDS];
        stack_losses(losses, tops);
        text_add(html, "<div class='bar'>");
        for (int kind = 0; kind < LOSS_KINDS; kind++)
            text_printf(html, "<span class='%s' style='width:%.1f%%'></span>", kinds[kind],
                        80 * (tops[kind] - (kind ? tops[kind - 1] : 0)));
        text_printf(html, "%s</div>\n", percent_label(losses.efficiency).text);
    }
    text_add(html, LOSSES_LEGEND " &ensp;<i class='idle'></i>idle</p>\n");
}

void add_report_page(Text *html, Saved *const *machines, int count) {
    begin_page(html, count == 1 ? "one machine" : "machines side by side");
    if (report_caveat(machines, count))
        text_printf(html, "<p class='warning'>Note: %s.</p>\n", report_caveat(machines, count));
    text_add(html, "<div class='pair'>");
    add_score_bars(html, machines, count, false);
    add_score_bars(html, machines, count, true);
    add_curves(html, machines, count);
    text_add(html, "</div>\n");
    add_losses(html, machines, count);
    add_table(html, machines, count);
    text_add(html, "</html>\n");
}
