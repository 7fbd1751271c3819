#include "bench/compare.h"

#include <math.h>
#include <string.h>

#include "bench/saved.h"

/* Repeats a minute apart agree better than two sittings do, so they cannot vouch for less. */
#define LEAST_TIMING_NOISE 0.02

typedef struct Change {
    double before, after; /* geometric means */
    double noise;         /* as a fraction; not a number if there are too few repeats to tell */
} Change;

/* Student's t for 95%, two-sided. Past the table, the formula is within 0.01 of it. */
static double critical_t(double freedom) {
    static const double table[] = {12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36};
    int whole = (int)fmax(freedom + 1e-9, 1);
    return whole <= 7 ? table[whole - 1] : 1.96 + 2.4 / (whole - 1);
}

/* Half of Welch's interval for the difference of the means. */
static double margin_of(Series a, Series b) {
    if (a.count < 2 || b.count < 2)
        return NAN;
    double first = a.squares / (a.count - 1) / a.count;
    double second = b.squares / (b.count - 1) / b.count;
    double variance = first + second;
    if (variance == 0)
        return 0;
    double freedom =
        variance * variance / (first * first / (a.count - 1) + second * second / (b.count - 1));
    return critical_t(freedom) * sqrt(variance);
}

static Change change_of(const Saved *old, const Saved *fresh, int threads, Metric metric) {
    Series before = old->series[threads][metric];
    Series after = fresh->series[threads][metric];
    double noise = expm1(margin_of(before, after));
    if (metric == NODES && threads == 1)
        noise = 0; /* one thread always searches the same nodes */
    else if (metric != NODES && noise < LEAST_TIMING_NOISE)
        noise = LEAST_TIMING_NOISE;
    return (Change){exp(before.mean), exp(after.mean), noise};
}

static bool exceeds_noise(Change change) {
    return fabs(log(change.after / change.before)) > log1p(change.noise);
}

static const char *verdict_of(Change change, Metric metric) {
    static const char *const words[METRICS][2] = {[SECONDS] = {"faster", "slower"},
                                                  [NODES] = {"fewer", "more"},
                                                  [NODES_PER_SECOND] = {"slower", "faster"}};
    if (isnan(change.noise))
        return "too few repeats";
    return exceeds_noise(change) ? words[metric][change.after > change.before] : "within noise";
}

static void json_change(Text *json, Change change, Metric metric) {
    json_begin_object(json, metric_keys[metric]);
    json_double(json, "old", change.before);
    json_double(json, "new", change.after);
    json_double(json, "ratio", change.after / change.before);
    json_double(json, "noise", change.noise);
    if (isnan(change.noise))
        json_none(json, "exceeds_noise");
    else
        json_bool(json, "exceeds_noise", exceeds_noise(change));
    json_text(json, "verdict", verdict_of(change, metric));
    json_end_object(json);
}

static void add_change_row(Text *text, int threads, Change change, Metric metric) {
    static const char *const names[METRICS] = {"seconds", "nodes", "nodes/s"};
    Label (*label)(double) = metric == SECONDS ? duration_label : abbreviated;
    bool better = (change.after > change.before) == (metric == NODES_PER_SECOND);
    Style colour = better ? GREEN : RED;
    text_printf(text, "%7d  %-8s %10s %10s %8.3f %7s  %s%s%s\n", threads, names[metric],
                label(change.before).text, label(change.after).text, change.after / change.before,
                percent_label(change.noise).text, style(exceeds_noise(change) ? colour : PLAIN),
                verdict_of(change, metric), style(PLAIN));
}

static bool both_ran(const Saved *old, const Saved *fresh, int threads) {
    return old->series[threads][SECONDS].count > 0 && fresh->series[threads][SECONDS].count > 0;
}

static void add_comparison_json(Text *json, const Saved *old, const Saved *fresh) {
    json_begin_object(json, NULL);
    json_int(json, "format", RESULTS_FORMAT);
    json_begin_array(json, "comparisons");
    for (int threads = 1; threads <= OUTFLANK_MAX_THREADS; threads++) {
        if (!both_ran(old, fresh, threads))
            continue;
        json_begin_object(json, NULL);
        json_int(json, "threads", threads);
        for (int metric = 0; metric < METRICS; metric++)
            json_change(json, change_of(old, fresh, threads, metric), metric);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_line(json);
}

static void add_comparison_table(Text *text, const Saved *old, const Saved *fresh) {
    text_printf(text, "%s%7s  %-8s %10s %10s %8s %7s%s\n", style(BOLD), "threads", "", "old", "new",
                "new/old", "noise", style(PLAIN));
    for (int threads = 1; threads <= OUTFLANK_MAX_THREADS; threads++)
        for (int metric = 0; metric < METRICS && both_ran(old, fresh, threads); metric++)
            add_change_row(text, threads, change_of(old, fresh, threads, metric), metric);
}

/* A member of the document, or of one of its parts. The caller frees it. */
static Text field_of(const Saved *saved, const char *part, const char *name) {
    Text text = {0};
    const json_t *value =
        json_object_get(part ? json_object_get(saved->root, part) : saved->root, name);
    if (json_is_number(value))
        text_printf(&text, "%.17g", json_number_value(value));
    else
        text_add(&text, json_is_string(value) ? json_string_value(value) : "none");
    return text;
}

/* Says so if the two differ. */
static bool same_field(const Saved *old, const Saved *fresh, const char *part, const char *name) {
    Text before = field_of(old, part, name);
    Text after = field_of(fresh, part, name);
    bool same = strcmp(before.bytes, after.bytes) == 0;
    if (!same)
        note("%s%s%s differs: %.100s, then %.100s", part ? part : "", part ? " " : "", name,
             before.bytes, after.bytes);
    text_free(&before);
    text_free(&after);
    return same;
}

static void repeat_warnings(const Saved *saved) {
    const json_t *warnings = json_object_get(saved->root, "warnings");
    for (size_t i = 0; i < MAX_WARNINGS && json_is_string(json_array_get(warnings, i)); i++)
        note("%s: warning: %.200s", saved->path, json_string_value(json_array_get(warnings, i)));
}

static void note_differences(const Saved *old, const Saved *fresh) {
    static const char *const fields[][2] = {
        {NULL, "version"},  {"machine", "commit"},      {"machine", "compiler"},
        {"machine", "cpu"}, {"machine", "usable_cpus"}, {"machine", "huge_pages"},
        {NULL, "isa"},      {NULL, "hash_bytes"},       {NULL, "bind"},
        {NULL, "weights"}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        same_field(old, fresh, fields[i][0], fields[i][1]);
    repeat_warnings(old);
    repeat_warnings(fresh);
}

static bool comparable(const Saved *old, const Saved *fresh) {
    if (!same_field(old, fresh, "suite", "digest")) {
        same_field(old, fresh, "suite", "name");
        return fail(EXIT_BAD_INPUT, "%s and %s ran different suites", old->path, fresh->path);
    }
    for (int threads = 1; threads <= OUTFLANK_MAX_THREADS; threads++)
        if (both_ran(old, fresh, threads))
            return true;
    return fail(EXIT_BAD_INPUT, "%s and %s have no thread count in common", old->path, fresh->path);
}

void compare_results(const char *old_path, const char *new_path) {
    Saved *old = saved_load(old_path);
    Saved *fresh = saved_load(new_path);
    if (old && fresh && comparable(old, fresh)) {
        note_differences(old, fresh);
        Text text = {0};
        (shared.json ? add_comparison_json : add_comparison_table)(&text, old, fresh);
        output_text(&text);
        text_free(&text);
    }
    saved_free(old);
    saved_free(fresh);
}
