#include "report/report.h"

#include <stdio.h>

#include "report/row.h"
#include "report/table.h"

/* The build makes this from page.html, page.css and the scripts. */
extern const unsigned char bench_page[];

static const char *const csv_columns[] = {
    "name",     "label",         "cpu",         "threads", "isa",       "scores_version",
    "single",   "single_low",    "single_high", "team",    "team_low",  "team_high",
    "multi",    "multi_low",     "multi_high",  "perft",   "perft_low", "perft_high",
    "warnings", "score_seconds", "hash_bytes",  "bind",    "weights",   "cores_used",
    "suite",    "suite_seconds", "limit",       "ok",      "complete",  "reference",
    "version",  "date",          "file",        NULL};

static json_t *joined(const json_t *texts) {
    Text all = {0};
    for (size_t i = 0; i < json_array_size(texts); i++)
        text_printf(&all, "%s%s", i ? "; " : "", json_string_value(json_array_get(texts, i)));
    json_t *text = encode_text(all.bytes);
    text_free(&all);
    return text;
}

/* Brings what the columns need out of the row's objects and arrays. */
static json_t *flattened(json_t *row) {
    json_t *flat = json_copy(row);
    json_t *scores = json_object_get(row, "scores");
    json_t *scaling = json_object_get(row, "scaling");
    for (ScoreKind kind = 0; kind < SCORE_KINDS; kind++) {
        const char *name = score_names[kind];
        json_t *ends = json_object_get(json_object_get(scores, "intervals"), name);
        json_object_set(flat, name, json_object_get(scores, name));
        for (int end = 0; end < 2; end++) {
            char column[32];
            snprintf(column, sizeof column, "%s_%s", name, end ? "high" : "low");
            json_object_set(flat, column, json_array_get(ends, end));
        }
    }
    json_object_set(flat, "scores_version", json_object_get(scores, "version"));
    json_object_set(flat, "score_seconds", json_object_get(scores, "seconds"));
    json_object_set(
        flat, "suite_seconds",
        json_object_get(json_array_get(scaling, json_array_size(scaling) - 1), "seconds"));
    json_object_set(flat, "limit", json_object_get(json_object_get(row, "limit"), "text"));
    return with_member(flat, "warnings", joined(json_object_get(row, "warnings")));
}

/* What the page adds for a lone result: its machine, and the first positions on the most threads.
 */
static json_t *encode_details(const json_t *document) {
    const json_t *summary = json_object_get(document, "summary");
    const json_t *all =
        json_object_get(json_array_get(summary, json_array_size(summary) - 1), "positions");
    json_t *positions = json_array();
    for (size_t i = 0; i < json_array_size(all) && i < MAX_SHOWN; i++)
        json_array_append(positions, json_array_get(all, i));
    return json_pack("{sO? sO? sO? so}", "machine", json_object_get(document, "machine"),
                     "topology", json_object_get(document, "topology"), "suite",
                     json_object_get(document, "suite"), "positions", positions);
}

static void save_files(ReportFiles files, json_t *rows, const json_t *first_document) {
    if (files.html)
        save_html(files.html, (const char *)bench_page,
                  json_pack("{sO so?}", "results", rows, "details",
                            json_array_size(rows) == 1 && first_document
                                ? encode_details(first_document)
                                : NULL));
    if (files.csv) {
        json_t *flat_rows = json_array();
        for (size_t i = 0; i < json_array_size(rows); i++)
            with_element(flat_rows, flattened(json_array_get(rows, i)));
        save_csv(files.csv, csv_columns, flat_rows);
    }
}

bool check_report_files(ReportFiles files, Arguments inputs) {
    return check_output("--html", files.html, inputs) && check_output("--csv", files.csv, inputs);
}

void save_report_files(ReportFiles files, json_t *document) {
    Saved *saved = files.html || files.csv ? saved_from(document) : NULL;
    if (!saved)
        return;
    json_t *rows = with_element(json_array(), encode_row(saved));
    save_files(files, rows, document);
    json_decref(rows);
    saved_free(saved);
}

/* Whether two rows have different values for a member. One that has none differs from nothing. */
static bool rows_differ(const json_t *rows, const char *part, const char *name) {
    const json_t *first = NULL;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const json_t *value = json_object_get(part ? json_object_get(row, part) : row, name);
        if (!value || json_is_null(value))
            continue;
        if (first && !json_equal(first, value))
            return true;
        first = value;
    }
    return false;
}

static void print_report(json_t *rows) {
    if (rows_differ(rows, "scores", "version"))
        note("the scores are of different versions, which do not compare and are shown apart");
    if (rows_differ(rows, NULL, "digest"))
        note("the suites differ, so their seconds do not compare");
    if (shared.json)
        print_json(json_pack("{si sO}", "format", RESULT_FORMAT, "machines", rows));
    else
        print_rows(rows);
}

void report_results(Arguments paths, bool with_shipped, ReportFiles files) {
    json_t *rows = json_array();
    json_t *first_document = NULL;
    for (int i = 0; i < paths.count; i++) {
        Saved *saved = saved_load(paths.values[i]);
        if (saved)
            with_element(rows, encode_row(saved));
        if (saved && i == 0)
            first_document = json_incref(saved->root);
        saved_free(saved);
    }
    if (json_array_size(rows) == (size_t)paths.count) {
        if (with_shipped)
            add_shipped_rows(rows);
        save_files(files, rows, first_document);
        print_report(rows);
    }
    json_decref(first_document);
    json_decref(rows);
}
