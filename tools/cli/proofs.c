/* `outflank proofs`: looks into a checkpoint, moves bounds in and out of it, and mends it. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "frame/frame.h"
#include "frame/open_store.h"
#include "io/encode/proofs.h"

static struct {
    const char *from;
    uint64_t source;
} settings;

static const Option proofs_options[] = {
    TEXT_OPTION("from", "NAME", &settings.from, "For drop: every import of this file"),
    UINT64_OPTION("source", "N", &settings.source, 1, INT64_MAX,
                  "For drop: the import of this number, as status lists them"),
    END_OF_OPTIONS};

static void print_and_free(Text *text) {
    output_text(text);
    text_free(text);
}

static void list_open_record(const outflank_open_record *record, void *text) {
    char position[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&record->position, position);
    text_printf(text, "open: %s  proven %s after %s nodes\n", position,
                bounds_label(record->lower, record->upper).text,
                abbreviated((double)record->nodes).text);
}

static void list_import(const outflank_source *source, void *text) {
    if (!source->name[0])
        return;
    text_printf(text, "source %" PRId64 ": imported from ", source->number);
    text_add_printable(text, source->name);
    text_add(text, "\n");
}

static void show_summary(outflank_store *store) {
    Text lists = {0};
    Text text = {0};
    text_add(&lists, "");
    outflank_store_summary summary = {.size = sizeof summary,
                                      .visit_source = list_import,
                                      .visit_open_record = list_open_record,
                                      .user = &lists};
    if (outflank_store_summarize(store, &summary) == OUTFLANK_OK)
        text_printf(&text,
                    "Positions with a bound: %s (%s exact, %s resting on imports, %s assumed)\n"
                    "Records: %s finished, %s open\nJobs: %s, with %s nodes in %s\n%s",
                    grouped(summary.positions).text, grouped(summary.exact_positions).text,
                    grouped(summary.imported_positions).text,
                    grouped(summary.assumed_positions).text, grouped(summary.finished_records).text,
                    grouped(summary.open_records).text, grouped(summary.jobs).text,
                    grouped(summary.nodes).text, duration_label(summary.seconds).text, lists.bytes);
    print_and_free(&text);
    text_free(&lists);
}

static void show_status(outflank_store *store) {
    json_t *status = shared.json ? encode_store_status(store) : NULL;
    if (!shared.json)
        show_summary(store);
    else if (!outflank_store_error(store))
        print_json(status);
}

static bool print_bounds(const outflank_bounds *bounds, void *user) {
    enum { BYTES_TO_A_WRITE = 1 << 16 };
    Text *text = user;
    text_add_json(text, encode_stored_bounds(bounds));
    return (text->length < BYTES_TO_A_WRITE || output_text(text)) && !interrupted();
}

static void export_bounds(outflank_store *store) {
    Text text = {0};
    outflank_store_export(store, print_bounds, &text);
    print_and_free(&text);
}

static void read_store(const char *path, void (*show)(outflank_store *store)) {
    outflank_store *store = open_store(path, OUTFLANK_STORE_READ_ONLY, 0);
    if (store)
        show(store);
    close_store(path, store);
}

static void run_status(const char *path, Arguments rest) {
    (void)rest;
    read_store(path, show_status);
}

static void run_export(const char *path, Arguments rest) {
    (void)rest;
    read_store(path, export_bounds);
}

/* Opening has checked the pages and the digests. The summary reads what each row says. */
static void run_check(const char *path, Arguments rest) {
    (void)rest;
    outflank_store *store = open_store(path, OUTFLANK_STORE_READ_ONLY, 0);
    outflank_store_summary summary = {.size = sizeof summary};
    if (store)
        outflank_store_summarize(store, &summary);
    if (!store || !close_store(path, store))
        return;
    uint64_t records = summary.finished_records + summary.open_records;
    if (shared.json)
        print_json(json_pack("{sb so so so}", "ok", true, "positions",
                             encode_count(summary.positions), "records", encode_count(records),
                             "jobs", encode_count(summary.jobs)));
    else
        printf("whole: %s positions, %s records, %s jobs\n", grouped(summary.positions).text,
               grouped(records).text, grouped(summary.jobs).text);
}

static bool follow_import(uint64_t read, void *user) {
    (void)user;
    progress_show("%s bounds read", grouped(read).text);
    return !interrupted();
}

static void report_import(const outflank_import *import) {
    progress_erase();
    if (shared.json)
        print_json(encode_import(import));
    else if (import->assumed == 0)
        printf("%s bounds read, of which %s are new\n", grouped(import->read).text,
               grouped(import->improved).text);
    else
        printf("%s bounds read, of which %s are new; %s have no valid checksum, and are assumed\n",
               grouped(import->read).text, grouped(import->improved).text,
               grouped(import->assumed).text);
}

static void run_import(const char *path, Arguments files) {
    for (int i = 0; i < files.count; i++)
        if (is_same_file(path, files.values[i])) {
            fail(EXIT_BAD_INPUT, "%s cannot be imported into itself", path);
            return;
        }
    outflank_store *store = open_store(path, 0, 0);
    if (!store)
        return;
    outflank_import import = {.size = sizeof import,
                              .paths = (const char *const *)files.values,
                              .path_count = (size_t)files.count,
                              .go_on = follow_import};
    outflank_status status = outflank_store_import(store, &import);
    if (status == OUTFLANK_ERROR_CONTRADICTION) {
        fail(EXIT_DISAGREED, "%s: %s", path, outflank_store_error(store));
        outflank_store_close(store);
    } else if (close_store(path, store)) {
        report_import(&import);
    }
}

static void run_drop(const char *path, Arguments rest) {
    (void)rest;
    outflank_drop drop = {
        .size = sizeof drop, .name = settings.from, .source = (int64_t)settings.source};
    outflank_store *store = open_store(path, OUTFLANK_STORE_EXISTING, 0);
    if (store)
        outflank_store_drop(store, &drop);
    if (!store || !close_store(path, store))
        return;
    if (drop.imports == 0 && drop.name)
        fail(EXIT_BAD_INPUT, "%s has no import from %s; 'proofs status' lists them", path,
             drop.name);
    else if (drop.imports == 0)
        fail(EXIT_BAD_INPUT, "%s has no import of number %" PRId64 "; 'proofs status' lists them",
             path, drop.source);
    else if (shared.json)
        print_json(encode_drop(&drop));
    else
        printf("%s %s dropped, with %s bounds\n", grouped(drop.imports).text,
               drop.imports == 1 ? "import" : "imports", grouped(drop.bounds).text);
}

static void run_salvage(const char *path, Arguments rest) {
    const char *new_path = rest.values[0];
    if (stat(new_path, &(struct stat){0}) == 0) {
        fail(EXIT_BAD_INPUT, "%s exists already; salvage makes a new file", new_path);
        return;
    }
    outflank_salvage salvage = {.size = sizeof salvage};
    outflank_store *store = open_store(new_path, 0, 0);
    if (store)
        outflank_store_salvage(store, path, &salvage);
    if (!store || !close_store(new_path, store))
        remove(new_path);
    else if (shared.json)
        print_json(encode_salvage(&salvage));
    else
        printf("%s rows copied, %s lost%s\n", grouped(salvage.copied).text,
               grouped(salvage.lost).text,
               salvage.lost_is_exact ? ""
                                     : " as far as can be told: the file has no count of its rows");
}

enum { ONE_OR_MORE = -1 };

typedef struct Action {
    const char *name, *usage;
    int operands; /* after FILE */
    void (*run)(const char *path, Arguments rest);
} Action;

static const Action actions[] = {
    {"status", "FILE", 0, run_status},
    {"export", "FILE", 0, run_export},
    {"import", "FILE RESULTS...", ONE_OR_MORE, run_import},
    {"drop", "FILE, and one of --from NAME and --source N", 0, run_drop},
    {"check", "FILE", 0, run_check},
    {"salvage", "FILE NEW", 1, run_salvage}};

static const Action *action_named(const char *name) {
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
        if (strcmp(name, actions[i].name) == 0)
            return &actions[i];
    return NULL;
}

static void run_proofs(Arguments operands) {
    const Action *action = operands.count > 0 ? action_named(operands.values[0]) : NULL;
    if (!action) {
        fail(EXIT_BAD_INPUT, "proofs takes status, export, import, drop, check or salvage");
        return;
    }
    int more = operands.count - 2;
    bool dropping = action->run == run_drop;
    if (!dropping && !heeds_only(action->name, ""))
        return;
    if ((action->operands == ONE_OR_MORE ? more < 1 : more != action->operands) ||
        (dropping && option_given("from") == option_given("source")))
        fail(EXIT_BAD_INPUT, "proofs takes %s %s", action->name, action->usage);
    else
        action->run(operands.values[1], (Arguments){more, operands.values + 2});
}

const Command proofs_command = {
    .name = "proofs",
    .operands = "ACTION FILE [...]",
    .summary = "Show, export, add to or mend what a checkpoint has proven",
    .details = "status FILE             What is proven, what is open, and what was imported\n"
               "export FILE             Every bound, as JSON lines\n"
               "import FILE RESULTS...  Adds such lines, `solve --json` output or a checkpoint;\n"
               "                        a bound without a valid checksum is only assumed\n"
               "drop FILE --from NAME   Removes an import, and all that rests on it\n"
               "check FILE              Reads all of it, and exits 2 if it is damaged\n"
               "salvage FILE NEW        Copies every intact row of a damaged file",
    .options = {proofs_options},
    .run = run_proofs,
};
