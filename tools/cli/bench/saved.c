#include "bench/saved.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SAVED_BYTES = 1 << 28 };

const char *const metric_keys[METRICS] = {"seconds", "nodes", "nodes_per_second"};

/* A Windows shell saves output with a byte-order mark, and perhaps as UTF-16. Only names can be
 * other than ASCII, and no figure depends on them. */
static const char *without_encoding(Text *text) {
    bool little = strncmp(text->bytes, "\xff\xfe", 2) == 0;
    if (little || strncmp(text->bytes, "\xfe\xff", 2) == 0) {
        const unsigned char *units = (const unsigned char *)text->bytes + 2;
        text->length = text->length / 2 - 1;
        for (size_t i = 0; i < text->length; i++) {
            int unit = units[2 * i + little] << 8 | units[2 * i + !little];
            text->bytes[i] = (char)(unit < 128 ? unit : '?');
        }
        text->bytes[text->length] = '\0';
    }
    return text->bytes + (strncmp(text->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
}

static bool parse(Saved *saved, Text *text) {
    const char *start = without_encoding(text);
    json_error_t error;
    saved->root = json_loadb(start, text->length - (size_t)(start - text->bytes),
                             JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &error);
    if (saved->root)
        return true;
    if (json_error_code(&error) == json_error_out_of_memory || !error.text[0])
        return fail(EXIT_SYSTEM, "cannot read %s: out of memory", saved->path);
    return fail(EXIT_BAD_INPUT, "%s:%d:%d: %s; expected the output of 'outflank bench --json'",
                saved->path, error.line, error.column > 0 ? error.column : 1,
                json_error_code(&error) == json_error_premature_end_of_input
                    ? "the file ends too soon"
                    : "this is not one JSON document");
}

/* Not a number if the member is missing, or is anything else. */
static double number_in(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static bool check_heading(const Saved *saved) {
    double format = number_in(saved->root, "format");
    const json_t *suite = json_object_get(saved->root, "suite");
    if (format > RESULTS_FORMAT && suite)
        return fail(EXIT_BAD_INPUT, "%s has format %g, from a later Outflank; this one reads %d",
                    saved->path, format, RESULTS_FORMAT);
    if (format != RESULTS_FORMAT || !json_is_string(json_object_get(suite, "digest")))
        return fail(EXIT_BAD_INPUT, "%s is not the output of 'outflank bench --json'", saved->path);
    return json_is_true(json_object_get(saved->root, "ok")) ||
           fail(EXIT_BAD_INPUT, "%s does not say that its answers were right", saved->path);
}

/* Welford's update. */
static void add_to_series(Series *series, double value) {
    double distance = value - series->mean;
    series->mean += distance / ++series->count;
    series->squares += distance * (value - series->mean);
}

static bool read_run(Saved *saved, const json_t *run, int number) {
    double threads = number_in(run, "threads");
    if (!(threads >= 1 && threads <= OUTFLANK_MAX_THREADS) || threads != floor(threads))
        return fail(EXIT_BAD_INPUT, "%s: run %d has no sound 'threads'", saved->path, number);
    for (int metric = 0; metric < METRICS; metric++) {
        double value = number_in(run, metric_keys[metric]);
        if (!(value >= 1e-12 && value <= 1e19))
            return fail(EXIT_BAD_INPUT, "%s: run %d has no sound '%s'", saved->path, number,
                        metric_keys[metric]);
        add_to_series(&saved->series[(int)threads][metric], log(value));
    }
    return true;
}

static bool read_runs(Saved *saved) {
    const json_t *runs = json_object_get(saved->root, "runs");
    for (size_t i = 0; i < json_array_size(runs); i++)
        if (!read_run(saved, json_array_get(runs, i), (int)i + 1))
            return false;
    return json_array_size(runs) > 0 || fail(EXIT_BAD_INPUT, "%s holds no runs", saved->path);
}

static Losses losses_in(const json_t *object) {
    return (Losses){number_in(object, "efficiency"), number_in(object, "extra_nodes"),
                    number_in(object, "idle"), number_in(object, "thread_speed")};
}

/* The times are those that were checked; only the idle share is taken from the summary. */
static void find_steps(Saved *saved) {
    const json_t *summary = json_object_get(saved->root, "summary");
    for (int threads = 1; threads <= OUTFLANK_MAX_THREADS && saved->step_count < MAX_SWEEP;
         threads++) {
        const Series *series = saved->series[threads];
        if (series[SECONDS].count == 0)
            continue;
        double idle = number_in(json_array_get(summary, saved->step_count), "idle");
        Step *step = &saved->steps[saved->step_count++];
        const Step *base = saved->steps;
        *step = (Step){.threads = threads,
                       .seconds = exp(series[SECONDS].mean),
                       .nodes_per_second = exp(series[NODES_PER_SECOND].mean)};
        step->speedup = base->seconds / step->seconds;
        double efficiency = step->speedup * base->threads / threads;
        double growth = exp(series[NODES].mean - saved->series[base->threads][NODES].mean);
        idle = idle >= 0 && idle < 1 ? idle : NAN;
        step->losses = (Losses){efficiency, growth - 1, idle, efficiency * growth / (1 - idle)};
    }
    saved->complete =
        json_is_true(json_object_get(saved->root, "complete")) &&
        !json_is_true(json_object_get(json_object_get(saved->root, "suite"), "cut_short"));
}

static bool read_scores(Saved *saved) {
    const json_t *scores = json_object_get(saved->root, "scores");
    static const char *const names[] = {"version", "single", "multi", "threads"};
    double values[4];
    for (int i = 0; i < 4 && json_is_object(scores); i++) {
        values[i] = number_in(scores, names[i]);
        if (!(values[i] >= 1 && values[i] <= 1e9))
            return fail(EXIT_BAD_INPUT, "%s: its scores have no sound '%s'", saved->path, names[i]);
    }
    if (json_is_object(scores))
        saved->scores =
            (Scores){(int)values[0], values[1], values[2], (int)values[3], losses_in(scores)};
    return true;
}

const char *saved_text(const Saved *saved, const char *part, const char *name) {
    const json_t *value =
        json_object_get(part ? json_object_get(saved->root, part) : saved->root, name);
    return json_is_string(value) ? json_string_value(value) : "unknown";
}

Losses saved_losses(const Saved *saved) {
    if (saved->step_count > 1)
        return saved->steps[saved->step_count - 1].losses;
    return saved->scores.threads > 1 ? saved->scores.losses : (Losses){NAN, NAN, NAN, NAN};
}

const char *report_caveat(Saved *const *machines, int count) {
    int version = 0;
    bool same_work = true;
    for (int i = 0; i < count; i++) {
        int own = machines[i]->scores.version;
        if (own && version && own != version)
            return "the scores are of different versions, and do not compare";
        version = own ? own : version;
        same_work &= strcmp(saved_text(machines[i], "suite", "digest"),
                            saved_text(machines[0], "suite", "digest")) == 0;
    }
    return same_work ? NULL : "the suites differ, so their seconds do not compare";
}

Saved *saved_load(const char *path) {
    Saved *saved = must_have(calloc(1, sizeof *saved));
    saved->path = path;
    Text text = {0};
    bool parsed = load_file(path, MAX_SAVED_BYTES, &text) && parse(saved, &text);
    text_free(&text);
    if (parsed && check_heading(saved) && read_runs(saved) && read_scores(saved)) {
        find_steps(saved);
        return saved;
    }
    saved_free(saved);
    return NULL;
}

void saved_free(Saved *saved) {
    if (saved)
        json_decref(saved->root);
    free(saved);
}
