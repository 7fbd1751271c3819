/* `outflank proofs`: looks into a checkpoint, and moves bounds in and out of it. */
#include <inttypes.h>
#include <string.h>

#include "frame/frame.h"
#include "frame/open_store.h"
#include "solve/answer.h"

typedef struct Status {
    Text open, sources;
} Status;

static void add_open_record(const outflank_open_record *record, void *user) {
    Text *text = &((Status *)user)->open;
    if (shared.json) {
        json_begin_object(text, NULL);
        json_position(text, &record->position);
        json_begin_array(text, "window");
        json_int(text, NULL, record->window_lower);
        json_int(text, NULL, record->window_upper);
        json_end_array(text);
        json_bool(text, "all_moves", record->all_moves);
        json_bounds(text, record->lower, record->upper);
        json_unsigned(text, "nodes", record->nodes);
        json_double(text, "seconds", record->seconds);
        json_end_object(text);
        return;
    }
    char position[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&record->position, position);
    text_printf(text, "open: %s  proven %s after %s nodes\n", position,
                bounds_label(record->lower, record->upper).text,
                abbreviated((double)record->nodes).text);
}

static void add_source(const outflank_source *source, void *user) {
    Text *text = &((Status *)user)->sources;
    if (shared.json) {
        json_begin_object(text, NULL);
        json_int(text, "number", source->number);
        json_text(text, "kind", source->kind);
        json_text(text, "name", source->name);
        json_int(text, "time", source->time);
        json_end_object(text);
    } else if (source->name[0]) {
        text_printf(text, "source %" PRId64 ": imported from ", source->number);
        text_add_printable(text, source->name);
        text_add(text, "\n");
    }
}

static void add_status_json(Text *json, const outflank_store_summary *summary, Status *lists) {
    json_begin_object(json, NULL);
    json_unsigned(json, "positions", summary->positions);
    json_unsigned(json, "exact_positions", summary->exact_positions);
    json_unsigned(json, "imported_positions", summary->imported_positions);
    json_unsigned(json, "finished_records", summary->finished_records);
    json_unsigned(json, "open_records", summary->open_records);
    json_unsigned(json, "jobs", summary->jobs);
    json_unsigned(json, "nodes", summary->nodes);
    json_double(json, "seconds", summary->seconds);
    json_end_array(&lists->open);
    json_end_array(&lists->sources);
    json_verbatim(json, "open", lists->open.bytes);
    json_verbatim(json, "sources", lists->sources.bytes);
    json_end_line(json);
}

static void show_status(outflank_store *store) {
    Status lists = {0};
    text_add(&lists.open, shared.json ? "[" : "");
    text_add(&lists.sources, shared.json ? "[" : "");
    outflank_store_summary summary = {.size = sizeof summary,
                                      .visit_source = add_source,
                                      .visit_open_record = add_open_record,
                                      .user = &lists};
    Text text = {0};
    bool read = outflank_store_summarize(store, &summary) == OUTFLANK_OK;
    if (read && shared.json)
        add_status_json(&text, &summary, &lists);
    else if (read)
        text_printf(&text,
                    "%s positions have a proven bound: %s exact, and %s resting on imports\n"
                    "%s records are finished, and %s open\n%s jobs, %s nodes, %s\n%s%s",
                    grouped(summary.positions).text, grouped(summary.exact_positions).text,
                    grouped(summary.imported_positions).text,
                    grouped(summary.finished_records).text, grouped(summary.open_records).text,
                    grouped(summary.jobs).text, grouped(summary.nodes).text,
                    duration_label(summary.seconds).text, lists.open.bytes, lists.sources.bytes);
    output_text(&text);
    text_free(&text);
    text_free(&lists.open);
    text_free(&lists.sources);
}

static bool print_bounds(const outflank_bounds *bounds, void *user) {
    enum { BYTES_TO_A_WRITE = 1 << 16 };
    Text *json = user;
    json_begin_object(json, NULL);
    json_position(json, &bounds->position);
    json_bounds(json, bounds->lower, bounds->upper);
    json_move(json, "move", bounds->move);
    json_bool(json, "imported", bounds->imported);
    json_int(json, "lower_source", bounds->lower_source);
    json_int(json, "upper_source", bounds->upper_source);
    json_end_line(json);
    return (json->length < BYTES_TO_A_WRITE || output_text(json)) && !interrupted();
}

static void export_bounds(outflank_store *store) {
    Text json = {0};
    outflank_store_export(store, print_bounds, &json);
    output_text(&json);
    text_free(&json);
}

static bool follow_import(uint64_t read, void *user) {
    (void)user;
    progress_show("%s bounds read", grouped(read).text);
    return !interrupted();
}

static void import_bounds(outflank_store *store, Arguments files) {
    outflank_import import = {.size = sizeof import,
                              .paths = (const char *const *)files.values,
                              .path_count = (size_t)files.count,
                              .go_on = follow_import};
    if (outflank_store_import(store, &import) != OUTFLANK_OK)
        return;
    Text text = {0};
    if (shared.json) {
        json_begin_object(&text, NULL);
        json_unsigned(&text, "read", import.read);
        json_unsigned(&text, "improved", import.improved);
        json_end_line(&text);
    } else {
        text_printf(&text, "%s bounds read, of which %s are new\n", grouped(import.read).text,
                    grouped(import.improved).text);
    }
    output_text(&text);
    text_free(&text);
}

static void run_proofs(Arguments operands) {
    const char *action = operands.count > 0 ? operands.values[0] : "";
    bool importing = strcmp(action, "import") == 0;
    bool exporting = strcmp(action, "export") == 0;
    if (importing ? operands.count < 3
                  : operands.count != 2 || !(exporting || strcmp(action, "status") == 0)) {
        fail(EXIT_BAD_INPUT,
             "proofs takes 'status FILE', 'export FILE' or 'import FILE RESULTS...'");
        return;
    }
    const char *path = operands.values[1];
    Arguments files = {operands.count - 2, operands.values + 2};
    for (int i = 0; i < files.count; i++)
        if (is_same_file(path, files.values[i])) {
            fail(EXIT_BAD_INPUT, "%s cannot be imported into itself", path);
            return;
        }
    outflank_store *store = open_store(path, importing ? 0 : OUTFLANK_STORE_READ_ONLY, 0);
    if (store && importing)
        import_bounds(store, files);
    else if (store)
        (exporting ? export_bounds : show_status)(store);
    if (store && importing && outflank_store_flush(store) == OUTFLANK_ERROR_CONTRADICTION) {
        fail(EXIT_DISAGREED, "%s: %s", path, outflank_store_error(store));
        outflank_store_close(store);
    } else {
        close_store(path, store);
    }
}

const Command proofs_command = {
    .name = "proofs",
    .operands = "status|export|import FILE [RESULTS...]",
    .summary = "Show, export or add to what a checkpoint has proven",
    .details = "status and export work while a solve has the file. export writes JSON lines.\n"
               "import takes such lines, the output of `solve --json`, or another checkpoint,\n"
               "and creates FILE if need be. If a bound contradicts another, it takes nothing.",
    .run = run_proofs,
};
