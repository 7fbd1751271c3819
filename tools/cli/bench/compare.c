#include "bench/compare.h"

#include <math.h>
#include <stdio.h>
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

/* The thread counts of the two files that a row compares. */
typedef struct Pair {
    int old, fresh;
} Pair;

static Change change_of(const Saved *old, const Saved *fresh, Pair threads, Metric metric) {
    Series before = old->series[threads.old][metric];
    Series after = fresh->series[threads.fresh][metric];
    double noise = expm1(margin_of(before, after));
    if (metric == NODES && threads.old == 1 && threads.fresh == 1)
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

static void add_change_row(Text *text, Pair threads, Change change, Metric metric) {
    static const char *const names[METRICS] = {"seconds", "nodes", "nodes/s"};
    Label (*label)(double) = metric == SECONDS ? duration_label : abbreviated;
    bool better = (change.after > change.before) == (metric == NODES_PER_SECOND);
    Style colour = better ? GREEN : RED;
    char counts[32];
    snprintf(counts, sizeof counts, threads.old == threads.fresh ? "%d" : "%d to %d", threads.old,
             threads.fresh);
    text_printf(text, "%7s  %-8s %10s %10s %8.3f %7s  %s%s%s\n", counts, names[metric],
                label(change.before).text, label(change.after).text, change.after / change.before,
                percent_label(change.noise).text, style(exceeds_noise(change) ? colour : PLAIN),
                verdict_of(change, metric), style(PLAIN));
}

/* Each count that both ran, and then each file's highest if those differ. Returns how many. */
static int list_pairs(const Saved *old, const Saved *fresh, Pair pairs[MAX_SWEEP + 1]) {
    int count = 0;
    for (const Step *step = old->steps; step < old->steps + old->step_count; step++)
        if (fresh->series[step->threads][SECONDS].count > 0)
            pairs[count++] = (Pair){step->threads, step->threads};
    Pair most = {old->steps[old->step_count - 1].threads,
                 fresh->steps[fresh->step_count - 1].threads};
    if (most.old != most.fresh)
        pairs[count++] = most;
    return count;
}

static bool scores_compare(const Saved *old, const Saved *fresh) {
    return old->scores.version && old->scores.version == fresh->scores.version;
}

static void json_pair(Text *json, const char *key, const Saved *old, const Saved *fresh,
                      Pair pair) {
    json_begin_object(json, key);
    if (key) {
        json_int(json, "old_threads", pair.old);
        json_int(json, "new_threads", pair.fresh);
    } else {
        json_int(json, "threads", pair.old);
    }
    for (int metric = 0; metric < METRICS; metric++)
        json_change(json, change_of(old, fresh, pair, metric), metric);
    json_end_object(json);
}

static void add_comparison_json(Text *json, const Saved *old, const Saved *fresh) {
    Pair pairs[MAX_SWEEP + 1];
    int count = list_pairs(old, fresh, pairs);
    json_begin_object(json, NULL);
    json_int(json, "format", RESULTS_FORMAT);
    json_begin_array(json, "comparisons");
    for (int i = 0; i < count && pairs[i].old == pairs[i].fresh; i++)
        json_pair(json, NULL, old, fresh, pairs[i]);
    json_end_array(json);
    json_pair(json, "most_threads", old, fresh, pairs[count - 1]);
    if (scores_compare(old, fresh)) {
        json_begin_object(json, "score_ratios");
        json_double(json, "single", fresh->scores.single / old->scores.single);
        json_double(json, "multi", fresh->scores.multi / old->scores.multi);
        json_end_object(json);
    }
    json_end_line(json);
}

static void add_score_row(Text *text, const char *name, double old, double fresh) {
    text_printf(text, "%7s  %-8s %10s %10s %8.3f\n", "score", name, score_label(old).text,
                score_label(fresh).text, fresh / old);
}

static void add_comparison_table(Text *text, const Saved *old, const Saved *fresh) {
    Pair pairs[MAX_SWEEP + 1];
    int count = list_pairs(old, fresh, pairs);
    text_printf(text, "%s%7s  %-8s %10s %10s %8s %7s%s\n", style(BOLD), "threads", "", "old", "new",
                "new/old", "noise", style(PLAIN));
    for (int i = 0; i < count; i++)
        for (int metric = 0; metric < METRICS; metric++)
            add_change_row(text, pairs[i], change_of(old, fresh, pairs[i], metric), metric);
    if (scores_compare(old, fresh)) {
        add_score_row(text, "single", old->scores.single, fresh->scores.single);
        add_score_row(text, "multi", old->scores.multi, fresh->scores.multi);
    }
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
    return true;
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
