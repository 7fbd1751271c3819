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

static bool parse(Saved *saved) {
    const char *fault = NULL;
    saved->root = value_parse(without_encoding(&saved->text), &fault);
    bool at_end = fault == saved->text.bytes + saved->text.length;
    if (saved->root && at_end)
        return true;
    int line = 1;
    const char *line_start = saved->text.bytes;
    for (const char *at = line_start; at < fault; at++)
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    return fail(EXIT_BAD_INPUT, "%s:%d:%td: %s; expected the output of 'outflank bench --json'",
                saved->path, line, fault - line_start + 1,
                at_end ? "the file ends too soon" : "this is not one JSON document");
}

static bool check_heading(const Saved *saved) {
    double format = value_number(value_member(saved->root, "format"));
    Value suite = value_member(saved->root, "suite");
    if (format > RESULTS_FORMAT && suite)
        return fail(EXIT_BAD_INPUT, "%s has format %g, from a later Outflank; this one reads %d",
                    saved->path, format, RESULTS_FORMAT);
    if (format != RESULTS_FORMAT || !value_is_string(value_member(suite, "digest")))
        return fail(EXIT_BAD_INPUT, "%s is not the output of 'outflank bench --json'", saved->path);
    return value_is_true(value_member(saved->root, "ok")) ||
           fail(EXIT_BAD_INPUT, "%s does not say that its answers were right", saved->path);
}

/* Welford's update. */
static void add_to_series(Series *series, double value) {
    double distance = value - series->mean;
    series->mean += distance / ++series->count;
    series->squares += distance * (value - series->mean);
}

static bool read_run(Saved *saved, Value run, int number) {
    double threads = value_number(value_member(run, "threads"));
    if (!(threads >= 1 && threads <= OUTFLANK_MAX_THREADS) || threads != floor(threads))
        return fail(EXIT_BAD_INPUT, "%s: run %d has no sound 'threads'", saved->path, number);
    for (int metric = 0; metric < METRICS; metric++) {
        double value = value_number(value_member(run, metric_keys[metric]));
        if (!(value >= 1e-12 && value <= 1e19))
            return fail(EXIT_BAD_INPUT, "%s: run %d has no sound '%s'", saved->path, number,
                        metric_keys[metric]);
        add_to_series(&saved->series[(int)threads][metric], log(value));
    }
    return true;
}

static bool read_runs(Saved *saved) {
    int count = 0;
    for (Value run = value_first(value_member(saved->root, "runs")); run; run = value_next(run))
        if (!read_run(saved, run, ++count))
            return false;
    return count > 0 || fail(EXIT_BAD_INPUT, "%s holds no runs", saved->path);
}

Saved *saved_load(const char *path) {
    Saved *saved = must_have(calloc(1, sizeof *saved));
    saved->path = path;
    if (load_file(path, MAX_SAVED_BYTES, &saved->text) && parse(saved) && check_heading(saved) &&
        read_runs(saved))
        return saved;
    saved_free(saved);
    return NULL;
}

void saved_free(Saved *saved) {
    if (saved)
        text_free(&saved->text);
    free(saved);
}
