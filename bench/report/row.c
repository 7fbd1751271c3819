#include "report/row.h"

#include <math.h>

#include "run/facts.h"

enum { NEAREST_ROWS = 3 };

/* The build makes this JSON array from bench/results. */
extern const unsigned char shipped_results[];

static json_t *text_member(const Saved *saved, const char *part, const char *name) {
    return encode_text(saved_text(saved, part, name));
}

static uint64_t hash_bytes_of(const Saved *saved) {
    return (uint64_t)fmin(fmax(json_number_value(saved_member(saved, NULL, "hash_bytes")), 0),
                          (double)OUTFLANK_MAX_HASH_BYTES);
}

static int threads_of(const Saved *saved) {
    return saved->scores.version ? saved->scores.threads
                                 : saved->steps[saved->step_count - 1].threads;
}

static bool is_complete(const Saved *saved) {
    return json_is_true(saved_member(saved, NULL, "complete")) &&
           !json_is_true(saved_member(saved, "suite", "cut_short"));
}

/* Without a label, the file tells apart two results of one processor. */
static json_t *encode_name(const Saved *saved) {
    const char *label = saved_text(saved, NULL, "label");
    const char *cpu = saved_text(saved, "machine", "cpu");
    Text name = {0};
    text_add(&name, label ? label : cpu ? cpu : "unknown");
    if (!label && saved->path)
        text_printf(&name, " (%s)", saved->path);
    json_t *encoded = encode_text(name.bytes);
    text_free(&name);
    return encoded;
}

static void add_setting(Text *text, const char *name, const char *value) {
    if (value)
        text_printf(text, ", %s%s", name, value);
}

static json_t *describe_settings(const Saved *saved) {
    Text text = {0};
    text_printf(&text, "%d thread%s", threads_of(saved), plural(threads_of(saved)));
    add_setting(&text, "", saved_text(saved, NULL, "isa"));
    if (saved->scores.seconds > 0)
        text_printf(&text, ", %g s a score", saved->scores.seconds);
    add_setting(&text, "table ", rounded_size(hash_bytes_of(saved)).text);
    add_setting(&text, "bind ", saved_text(saved, NULL, "bind"));
    add_setting(&text, "weights ", saved_text(saved, NULL, "weights"));
    add_setting(&text, "Outflank ", saved_text(saved, NULL, "version"));
    json_t *settings = encode_text(text.bytes);
    text_free(&text);
    return settings;
}

static json_t *encode_warnings(const Saved *saved) {
    const json_t *saved_warnings = saved_member(saved, NULL, "warnings");
    json_t *warnings = json_array();
    for (size_t i = 0; i < json_array_size(saved_warnings); i++)
        if (json_is_string(json_array_get(saved_warnings, i)))
            json_array_append(warnings, json_array_get(saved_warnings, i));
    return warnings;
}

/* Each of the suite's thread counts, and the `limit` by those or else by the scores. */
static json_t *encode_scaling(const Saved *saved) {
    json_t *steps = json_array();
    Step most = {0};
    for (int i = 0; i < saved->step_count; i++)
        with_element(steps, encode_step(most = step_of(saved->steps[i], saved->steps[0])));
    return json_pack("{so so}", "scaling", steps, "limit",
                     encode_scaling_limit(saved->step_count, most, &saved->scores));
}

json_t *encode_row(const Saved *saved) {
    json_t *row =
        json_pack("{so so}", "name", encode_name(saved), "file", encode_text(saved->path));
    with_member(row, "cpu", text_member(saved, "machine", "cpu"));
    with_member(row, "threads", json_integer(threads_of(saved)));
    static const char *const texts[] = {"label", "date",    "version",   "isa",
                                        "bind",  "weights", "cores_used"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        with_member(row, texts[i], text_member(saved, NULL, texts[i]));
    with_member(row, "hash_bytes", encode_count(hash_bytes_of(saved)));
    with_member(row, "settings", describe_settings(saved));
    with_member(row, "suite", text_member(saved, "suite", "name"));
    with_member(row, "digest", text_member(saved, "suite", "digest"));
    with_member(row, "ok", json_boolean(json_is_true(saved_member(saved, NULL, "ok"))));
    with_member(row, "complete", json_boolean(is_complete(saved)));
    with_member(row, "reference", json_false());
    with_member(row, "warnings", encode_warnings(saved));
    with_member(row, "scores", encode_scores(&saved->scores));
    return with_members(row, encode_scaling(saved));
}

void add_shipped_rows(json_t *rows) {
    json_t *documents = json_loads((const char *)shipped_results, 0, NULL);
    for (size_t i = 0; i < json_array_size(documents); i++) {
        Saved *saved = saved_from(json_array_get(documents, i));
        if (saved)
            with_element(rows, with_member(encode_row(saved), "reference", json_true()));
        saved_free(saved);
    }
    json_decref(documents);
}

/* Infinite if the row's scores are of another version. */
static double distance_of(const json_t *row, const Scores *scores) {
    const json_t *theirs = json_object_get(row, "scores");
    if (json_integer_value(json_object_get(theirs, "version")) != scores->version)
        return INFINITY;
    double distance = 0;
    for (ScoreKind kind = 0; kind < SCORE_KINDS; kind++)
        distance += fabs(log(json_number_value(json_object_get(theirs, score_names[kind])) /
                             scores->of[kind].value));
    return distance;
}

json_t *nearest_shipped_rows(const Scores *scores) {
    json_t *rest = json_array();
    json_t *nearest = json_array();
    add_shipped_rows(rest);
    while (json_array_size(nearest) < NEAREST_ROWS) {
        size_t best = 0;
        for (size_t i = 1; i < json_array_size(rest); i++)
            if (distance_of(json_array_get(rest, i), scores) <
                distance_of(json_array_get(rest, best), scores))
                best = i;
        if (!isfinite(distance_of(json_array_get(rest, best), scores)))
            break;
        json_array_append(nearest, json_array_get(rest, best));
        json_array_remove(rest, best);
    }
    json_decref(rest);
    return nearest;
}
