#include "report/saved.h"

#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SAVED_BYTES = 1 << 28 };

/* A Windows shell saves output as UTF-16 with a byte-order mark. What does not convert is left out,
 * so the JSON ends too soon. */
static void convert_utf16(Text *text) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return;
    size_t room = 2 * text->length;
    Text utf8 = {.bytes = must_have(calloc(room + 1, 1)), .capacity = room + 1};
    char *in = text->bytes;
    char *out = utf8.bytes;
    iconv(converter, &in, &text->length, &out, &room);
    iconv_close(converter);
    utf8.length = out - utf8.bytes;
    text_free(text);
    *text = utf8;
}

static json_t *parse(const char *path, Text *text) {
    if (strncmp(text->bytes, "\xff\xfe", 2) == 0 || strncmp(text->bytes, "\xfe\xff", 2) == 0)
        convert_utf16(text);
    size_t mark = strncmp(text->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *root = json_loadb(text->bytes + mark, text->length - mark,
                              JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &error);
    if (!root)
        fail(EXIT_BAD_INPUT, "%s:%d:%d: %s; expected the output of 'outflank bench --json'", path,
             error.line, error.column > 0 ? error.column : 1,
             json_error_code(&error) == json_error_premature_end_of_input
                 ? "the file ends too soon"
                 : "this is not one JSON document");
    return root;
}

/* Not a number if the member is missing, or is anything else. */
static double number_in(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static bool is_within(double value, double least, double most) {
    return value >= least && value <= most;
}

static bool is_whole_up_to(double value, int most) {
    return is_within(value, 1, most) && value == floor(value);
}

static bool is_rate(double value) {
    return is_within(value, 1, 1e18);
}

static bool check_heading(const char *path, const json_t *root) {
    double format = number_in(root, "format");
    const json_t *suite = json_object_get(root, "suite");
    if (format > RESULT_FORMAT && suite)
        return fail(EXIT_BAD_INPUT, "%s has format %g, from a later Outflank; this one reads %d",
                    path, format, RESULT_FORMAT);
    if (format != RESULT_FORMAT ||
        !(json_is_null(suite) || json_is_string(json_object_get(suite, "digest"))))
        return fail(EXIT_BAD_INPUT, "%s is not the output of 'outflank bench --json'", path);
    return json_is_true(json_object_get(root, "ok")) ||
           fail(EXIT_BAD_INPUT, "%s does not say that its answers were right", path);
}

/* This and read_scores return the name of a member that is not sound, or null. */
static const char *read_run(Saved *saved, const json_t *run) {
    double threads = number_in(run, "threads");
    double seconds = number_in(run, "seconds");
    double nodes = number_in(run, "nodes");
    if (!is_whole_up_to(threads, OUTFLANK_MAX_THREADS))
        return "threads";
    if (!is_within(seconds, 1e-12, 1e12))
        return "seconds";
    if (!is_within(nodes, 0, 1e19))
        return "nodes";
    int step = 0;
    while (step < saved->step_count && saved->steps[step].threads != threads)
        step++;
    if (step == MAX_SWEEP)
        return "threads";
    Repeats *repeats = &saved->steps[step];
    if (repeats->count == MAX_REPEATS)
        return "repeat";
    saved->step_count += step == saved->step_count;
    double idle = number_in(run, "idle_seconds");
    repeats->threads = (int)threads;
    repeats->nodes[repeats->count] = nodes;
    repeats->seconds[repeats->count] = seconds;
    repeats->idle_seconds[repeats->count++] = is_within(idle, 0, threads * seconds) ? idle : NAN;
    return NULL;
}

static const char *read_scores(Scores *scores, const json_t *object) {
    double version = number_in(object, "version");
    double threads = number_in(object, "threads");
    double efficiency = number_in(object, "efficiency");
    if (!is_whole_up_to(version, INT16_MAX))
        return "version";
    if (!is_whole_up_to(threads, OUTFLANK_MAX_THREADS))
        return "threads";
    *scores =
        (Scores){.version = (int)version,
                 .seconds = fmax(number_in(object, "seconds"), 0),
                 .threads = (int)threads,
                 .losses = {efficiency > 0 ? efficiency : NAN, number_in(object, "extra_nodes"),
                            number_in(object, "idle"), number_in(object, "thread_speed")}};
    for (ScoreKind kind = 0; kind < SCORE_KINDS; kind++) {
        const json_t *value = json_object_get(object, score_names[kind]);
        const json_t *ends =
            json_object_get(json_object_get(object, "intervals"), score_names[kind]);
        Score *score = &scores->of[kind];
        if (!value || json_is_null(value))
            continue;
        *score = (Score){.value = json_number_value(value),
                         .low = json_number_value(json_array_get(ends, 0)),
                         .high = json_number_value(json_array_get(ends, 1))};
        if (!is_rate(score->value))
            return score_names[kind];
        if (ends && !json_is_null(ends) &&
            !(is_rate(score->low) && is_rate(score->high) && score->low <= score->high))
            return "intervals";
    }
    return NULL;
}

static int by_threads(const void *a, const void *b) {
    return ((const Repeats *)a)->threads - ((const Repeats *)b)->threads;
}

static bool read_figures(Saved *saved, const char *name) {
    const json_t *runs = json_object_get(saved->root, "runs");
    const json_t *scores = json_object_get(saved->root, "scores");
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const char *unsound = read_run(saved, json_array_get(runs, i));
        if (unsound)
            return fail(EXIT_BAD_INPUT, "%s: run %d has no sound '%s'", name, (int)i + 1, unsound);
    }
    qsort(saved->steps, saved->step_count, sizeof *saved->steps, by_threads);
    const char *unsound = json_is_object(scores) ? read_scores(&saved->scores, scores) : NULL;
    if (unsound)
        return fail(EXIT_BAD_INPUT, "%s: its scores have no sound '%s'", name, unsound);
    return saved->step_count > 0 || saved->scores.version ||
           fail(EXIT_BAD_INPUT, "%s holds no runs", name);
}

static Saved *read_document(json_t *document, const char *path) {
    Saved *saved = must_have(calloc(1, sizeof *saved));
    saved->path = path;
    saved->root = json_incref(document);
    if (read_figures(saved, path ? path : "the result"))
        return saved;
    saved_free(saved);
    return NULL;
}

Saved *saved_load(const char *path) {
    Text text = {0};
    json_t *document = load_file(path, MAX_SAVED_BYTES, &text) ? parse(path, &text) : NULL;
    text_free(&text);
    Saved *saved = document && check_heading(path, document) ? read_document(document, path) : NULL;
    json_decref(document);
    return saved;
}

Saved *saved_from(json_t *document) {
    return read_document(document, NULL);
}

void saved_free(Saved *saved) {
    if (saved)
        json_decref(saved->root);
    free(saved);
}

json_t *saved_member(const Saved *saved, const char *part, const char *name) {
    return json_object_get(part ? json_object_get(saved->root, part) : saved->root, name);
}

const char *saved_text(const Saved *saved, const char *part, const char *name) {
    return json_string_value(saved_member(saved, part, name));
}
