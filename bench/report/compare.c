#include "report/compare.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "report/saved.h"
#include "run/statistics.h"

/* Repeats within one result agree better than separate results do, so the noise has a floor. */
#define LEAST_TIMING_NOISE 0.02

typedef enum Metric { SECONDS, NODES, RATE, METRICS } Metric;

typedef struct Change {
    Metric metric;
    double before, after;
    double noise; /* as a fraction; not a number if there are too few repeats to tell */
} Change;

/* Both forms are built together, and one is printed. */
typedef struct Comparison {
    Text table;
    json_t *document;
} Comparison;

static Series series_of(const Repeats *repeats, Metric metric) {
    Series series = {0};
    for (int i = 0; i < repeats->count; i++) {
        double nodes = fmax(repeats->nodes[i], 1);
        double seconds = repeats->seconds[i];
        series_add(&series, metric == SECONDS ? seconds
                            : metric == NODES ? nodes
                                              : nodes / seconds);
    }
    return series;
}

static Change change_of_runs(const Repeats *old, const Repeats *fresh, Metric metric) {
    Series before = series_of(old, metric);
    Series after = series_of(fresh, metric);
    double noise = expm1(difference_margin(before, after));
    if (metric == NODES && old->threads == 1 && fresh->threads == 1)
        noise = 0; /* one thread always searches the same nodes */
    else if (metric != NODES && noise < LEAST_TIMING_NOISE)
        noise = LEAST_TIMING_NOISE;
    return (Change){metric, exp(before.mean), exp(after.mean), noise};
}

/* Each interval already allows for a second run like its own, so each gives half the variance. */
static Change change_of_score(const Score *old, const Score *fresh) {
    double margin = hypot(log(old->high / old->value), log(fresh->high / fresh->value)) / sqrt(2);
    return (Change){RATE, old->value, fresh->value, isfinite(margin) ? expm1(margin) : NAN};
}

/* Adds the row to the table, and returns it as JSON. */
static json_t *add_change(Text *table, const char *subject, const char *figure, Change change) {
    static const char *const words[METRICS][2] = {[SECONDS] = {"faster", "slower"},
                                                  [NODES] = {"fewer", "more"},
                                                  [RATE] = {"slower", "faster"}};
    double ratio = change.after / change.before;
    bool exceeds = fabs(log(ratio)) > log1p(change.noise);
    const char *verdict = isnan(change.noise) ? "too few repeats"
                          : exceeds           ? words[change.metric][ratio > 1]
                                              : "within noise";
    Label (*label)(double) = change.metric == SECONDS ? duration_label : abbreviated;
    Style colour = (ratio > 1) == (change.metric == RATE) ? GREEN : RED;
    text_printf(table, "%7s  %-8s %10s %10s %8.3f %7s  %s%s%s\n", subject, figure,
                label(change.before).text, label(change.after).text, ratio,
                percent_label(change.noise).text, style(exceeds ? colour : PLAIN), verdict,
                style(PLAIN));
    return json_pack("{sf sf sf so so ss}", "old", change.before, "new", change.after, "ratio",
                     ratio, "noise", encode_real(change.noise), "exceeds_noise",
                     isnan(change.noise) ? json_null() : json_boolean(exceeds), "verdict", verdict);
}

static json_t *add_changes(Text *table, const Repeats *old, const Repeats *fresh) {
    static const char *const keys[METRICS] = {"seconds", "nodes", "nodes_per_second"};
    static const char *const names[METRICS] = {"seconds", "nodes", "nodes/s"};
    char threads[32];
    snprintf(threads, sizeof threads, old->threads == fresh->threads ? "%d" : "%d to %d",
             old->threads, fresh->threads);
    json_t *changes = json_object();
    for (Metric metric = 0; metric < METRICS; metric++)
        with_member(changes, keys[metric],
                    add_change(table, threads, names[metric], change_of_runs(old, fresh, metric)));
    return changes;
}

/* Each thread count that both ran, and then each file's highest. */
static void compare_runs(Comparison *comparison, const Saved *old, const Saved *fresh) {
    json_t *rows = json_object_get(comparison->document, "comparisons");
    for (const Repeats *before = old->steps; before < old->steps + old->step_count; before++)
        for (const Repeats *after = fresh->steps; after < fresh->steps + fresh->step_count; after++)
            if (before->threads == after->threads)
                with_element(rows, with_members(json_pack("{si}", "threads", before->threads),
                                                add_changes(&comparison->table, before, after)));
    const Repeats *before = &old->steps[old->step_count - 1];
    const Repeats *after = &fresh->steps[fresh->step_count - 1];
    Text shown_above = {0};
    json_t *most = add_changes(
        before->threads == after->threads ? &shown_above : &comparison->table, before, after);
    text_free(&shown_above);
    with_member(comparison->document, "most_threads",
                with_members(json_pack("{si si}", "old_threads", before->threads, "new_threads",
                                       after->threads),
                             most));
}

/* Returns whether they have a score of one version in common. */
static bool compare_scores(Comparison *comparison, const Scores *old, const Scores *fresh) {
    if (old->version && fresh->version && old->version != fresh->version)
        note("the scores are of different versions, %d and %d, and do not compare", old->version,
             fresh->version);
    json_t *ratios = json_object();
    json_t *changes = json_object();
    for (ScoreKind kind = 0; old->version == fresh->version && kind < SCORE_KINDS; kind++) {
        if (old->of[kind].value == 0 || fresh->of[kind].value == 0)
            continue;
        Change change = change_of_score(&old->of[kind], &fresh->of[kind]);
        with_member(ratios, score_names[kind], json_real(change.after / change.before));
        with_member(changes, score_names[kind],
                    add_change(&comparison->table, "score", score_names[kind], change));
    }
    json_t *members = json_pack("{so so}", "score_ratios", ratios, "scores", changes);
    bool any = json_object_size(ratios) > 0;
    if (any)
        json_object_update(comparison->document, members);
    json_decref(members);
    return any;
}

static void add_member(Text *text, const json_t *value) {
    if (json_is_number(value))
        text_printf(text, "%.15g", json_number_value(value));
    else
        text_printf(text, "%.100s", json_is_string(value) ? json_string_value(value) : "none");
}

static void note_if_different(const Saved *old, const Saved *fresh, const char *part,
                              const char *name) {
    const json_t *before = saved_member(old, part, name);
    const json_t *after = saved_member(fresh, part, name);
    if (!before || !after || json_equal(before, after))
        return;
    Text values = {0};
    add_member(&values, before);
    text_add(&values, ", then ");
    add_member(&values, after);
    note("%s%s%s differs: %s", part ? part : "", part ? " " : "", name, values.bytes);
    text_free(&values);
}

static void repeat_warnings(const Saved *saved) {
    const json_t *warnings = saved_member(saved, NULL, "warnings");
    for (size_t i = 0; i < MAX_MESSAGES && json_is_string(json_array_get(warnings, i)); i++)
        note("%s: warning: %.200s", saved->path, json_string_value(json_array_get(warnings, i)));
}

static void note_differences(const Saved *old, const Saved *fresh) {
    static const char *const members[][2] = {
        {NULL, "version"},  {"machine", "commit"},      {"machine", "compiler"},
        {"machine", "cpu"}, {"machine", "usable_cpus"}, {"machine", "huge_pages"},
        {NULL, "isa"},      {NULL, "hash_bytes"},       {NULL, "bind"},
        {NULL, "weights"},  {"scores", "seconds"},      {"scores", "threads"},
        {"suite", "name"},  {"suite", "digest"}};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        note_if_different(old, fresh, members[i][0], members[i][1]);
    repeat_warnings(old);
    repeat_warnings(fresh);
}

static void add_side(Comparison *comparison, const char *side, const char *key,
                     const Saved *saved) {
    const char *label = saved_text(saved, NULL, "label");
    with_member(comparison->document, key, encode_text(label));
    if (label) {
        text_printf(&comparison->table, "%s: ", side);
        text_add_printable(&comparison->table, label);
        text_add(&comparison->table, "\n");
    }
}

static void compare(const Saved *old, const Saved *fresh) {
    note_differences(old, fresh);
    Comparison comparison = {.document =
                                 json_pack("{si s[]}", "format", RESULT_FORMAT, "comparisons")};
    add_side(&comparison, "old", "old_label", old);
    add_side(&comparison, "new", "new_label", fresh);
    text_printf(&comparison.table, "%s%7s  %-8s %10s %10s %8s %7s%s\n", style(BOLD), "threads", "",
                "old", "new", "new/old", "noise", style(PLAIN));
    bool same_suite =
        old->step_count > 0 && fresh->step_count > 0 &&
        json_equal(saved_member(old, "suite", "digest"), saved_member(fresh, "suite", "digest"));
    if (same_suite)
        compare_runs(&comparison, old, fresh);
    if (!compare_scores(&comparison, &old->scores, &fresh->scores) && !same_suite)
        fail(EXIT_BAD_INPUT, "%s and %s ran different suites, and have no score in common",
             old->path, fresh->path);
    else if (shared.json)
        print_json(json_incref(comparison.document));
    else
        output_text(&comparison.table);
    text_free(&comparison.table);
    json_decref(comparison.document);
}

void compare_results(const char *old_path, const char *new_path) {
    Saved *old = saved_load(old_path);
    Saved *fresh = saved_load(new_path);
    if (old && fresh)
        compare(old, fresh);
    saved_free(old);
    saved_free(fresh);
}
