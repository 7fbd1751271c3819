/* Taking in bounds from elsewhere. An import is one transaction. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "base/sized.h"
#include "io/text/source.h"
#include "tasks/store/positions.h"
#include "tasks/store/records.h"
#include "tasks/store/result_line.h"
#include "tasks/store/store.h"

enum { BOUNDS_BETWEEN_CALLS = 4096 };

/* The import of one file. */
typedef struct Import {
    Database *database;
    outflank_import *counts;
    const char *path;
    unsigned long long line; /* 0 in another store */
    int64_t source;
    bool assumed; /* the bounds in hand have no valid checksum */
    Cost cost;    /* of the lines that no record was waiting for */
} Import;

static bool refuse_import(const Import *import, outflank_status status, const char *cause) {
    char line[24] = "";
    if (import->line > 0)
        snprintf(line, sizeof line, ":%llu", import->line);
    return database_fail(import->database, status, "nothing was imported: %s%s: %s", import->path,
                         line, cause);
}

static bool refuse_contradiction(const Import *import, const outflank_position *position,
                                 Bounds fresh, SourcedBounds stored) {
    Bounds known = stored.bounds;
    bool higher = fresh.lower > known.upper;
    int64_t source = higher ? stored.upper_source : stored.lower_source;
    Premises premises = higher ? known.upper_premises : known.lower_premises;
    SourceNames names = premises & ~(premise_of(source) | ASSUMED)
                            ? sources_suspected(import->database, premises)
                            : source_name(import->database, source);
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, text);
    char cause[MESSAGE_SIZE / 2];
    snprintf(cause, sizeof cause,
             "%s would score at %s %+d, but the store has it at %s %+d, %s from %s", text,
             higher ? "least" : "most", higher ? fresh.lower : fresh.upper,
             higher ? "most" : "least", higher ? known.upper : known.lower,
             premises & ASSUMED ? "assumed" : "proven", names.text);
    return refuse_import(import, OUTFLANK_ERROR_CONTRADICTION, cause);
}

static bool take_bounds(const Import *import, const outflank_position *position, Bounds bounds) {
    outflank_import *counts = import->counts;
    if (++counts->read % BOUNDS_BETWEEN_CALLS == 0 && counts->go_on &&
        !counts->go_on(counts->read, counts->user))
        return refuse_import(import, OUTFLANK_STOPPED, "stopped");
    Claim claim = {import->source, premise_of(import->source) | (import->assumed ? ASSUMED : 0),
                   true, knowledge_of(bounds)};
    StoredPosition before = position_add(import->database, position, &claim);
    /* An import that is refuted already does not stand in the way of this one. */
    SourcedBounds stored = bounds_cross(before.all.bounds) ? stored_proof_of(&before) : before.all;
    if (!bounds_agree(stored.bounds, bounds))
        return refuse_contradiction(import, position, bounds, stored);
    counts->assumed += import->assumed;
    counts->improved += bounds_merge(&stored.bounds, bounds_resting_on(bounds, claim.premises));
    return database_well(import->database);
}

/* Each position on a principal variation has the same exact score. */
static void take_pv(const Import *import, const ResultLine *line) {
    outflank_position position = line->position;
    int score = line->result.lower;
    for (int ply = 0; ply < line->result.pv_length; ply++, score = -score) {
        int move = line->result.pv[ply];
        if (ply > 0)
            take_bounds(import, &position, bounds_of(score, score, move));
        outflank_play(&position, move);
    }
}

static void take_move_scores(const Import *import, const ResultLine *line) {
    for (int i = 0; i < line->result.move_count; i++) {
        outflank_move_score scored = line->result.moves[i];
        outflank_position child = line->position;
        outflank_play(&child, scored.move);
        take_bounds(import, &child, bounds_of(-scored.upper, -scored.lower, NO_MOVE));
    }
}

/* If only the bounds have a valid checksum, the moves are left out: they could make a result that
 * is proven into one that is assumed, and a search finds them again. */
static void take_result(Import *import, const ResultLine *line) {
    const outflank_result *result = &line->result;
    uint64_t improved = import->counts->improved;
    import->assumed = !line->bounds_checked;
    bool with_moves = import->assumed || line->moves_checked;
    take_bounds(import, &line->position,
                bounds_of(result->lower, result->upper, with_moves ? result->move : NO_MOVE));
    if (with_moves) {
        take_pv(import, line);
        take_move_scores(import, line);
    }
    /* A line that is imported twice is not counted twice. */
    Cost cost = {result->nodes, result->seconds};
    if (!record_charge(import->database, &line->position, cost) &&
        import->counts->improved > improved) {
        import->cost.nodes += cost.nodes;
        import->cost.seconds += cost.seconds;
    }
}

static void take_line(Import *import, const Source *source) {
    const char *text = source->line;
    ResultLine line;
    import->line = source->line_number;
    if (source->cut)
        refuse_import(import, OUTFLANK_ERROR_SYNTAX, "this is no line of JSON of under 64 KiB");
    else if (!text[strspn(text, " \t")])
        return;
    else if (!result_line_read(text, source->line_length, &line))
        refuse_import(import, OUTFLANK_ERROR_SYNTAX, line.fault);
    else if (!line.unsolved)
        take_result(import, &line);
}

static void take_lines(Import *import, outflank_read_callback read, void *user) {
    Source *source = calloc(1, sizeof *source);
    if (!source || !stream_set_encoding(&source->stream, "UTF-8")) {
        refuse_import(import, OUTFLANK_ERROR_MEMORY, "out of memory");
        free(source);
        return;
    }
    source->stream.read = read;
    source->stream.user = user;
    stream_obey_mark(&source->stream);
    while (database_well(import->database) && source_line(source))
        take_line(import, source);
    if (source->stream.failure)
        refuse_import(import, OUTFLANK_ERROR_IO, strerror(source->stream.failure));
    stream_release(&source->stream);
    free(source);
}

static ptrdiff_t read_file(void *file, void *buffer, size_t capacity) {
    size_t count = fread(buffer, 1, capacity, file);
    return ferror(file) ? -1 : (ptrdiff_t)count;
}

static ptrdiff_t read_text(void *user, void *buffer, size_t capacity) {
    const char **rest = user;
    size_t count = strnlen(*rest, capacity);
    memcpy(buffer, *rest, count);
    *rest += count;
    return (ptrdiff_t)count;
}

static bool take_exported(const outflank_bounds *bounds, void *user) {
    Import *import = user;
    import->assumed = bounds->assumed;
    return take_bounds(import, &bounds->position,
                       bounds_of(bounds->lower, bounds->upper, bounds->move));
}

/* False if the file is not SQLite's. A pipe is never tried: that would eat its start. */
static bool take_store(Import *import) {
    struct stat status;
    if (stat(import->path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return false;
    outflank_store *other = NULL;
    outflank_store_options options = {.size = sizeof options, .flags = OUTFLANK_STORE_READ_ONLY};
    outflank_status result = outflank_store_open(import->path, &options, &other);
    bool foreign = other && ((Store *)other)->database.foreign;
    if (result == OUTFLANK_OK)
        result = outflank_store_export(other, take_exported, import);
    const char *error = outflank_store_error(other);
    if (result != OUTFLANK_OK && !foreign)
        refuse_import(import, result, error ? error : outflank_status_text(result));
    outflank_store_close(other);
    return !foreign;
}

static void take_file(Import *import) {
    if (strcmp(import->path, "-") == 0) {
        take_lines(import, read_file, stdin);
        return;
    }
    if (take_store(import))
        return;
    FILE *file = fopen(import->path, "rb");
    if (!file) {
        refuse_import(import, OUTFLANK_ERROR_SYNTAX, strerror(errno));
        return;
    }
    take_lines(import, read_file, file);
    fclose(file);
}

/* From the file of that name, unless there is a text. */
static void take_source(Database *database, outflank_import *counts, const char *name,
                        const char *text) {
    Import import = {.database = database,
                     .counts = counts,
                     .path = name,
                     .source = source_add(database, "import", name)};
    if (text)
        take_lines(&import, read_text, &text);
    else
        take_file(&import);
    outflank_source source = {sizeof source, import.source, "import", name, time(NULL)};
    source_write(database, &source, import.cost);
}

outflank_status outflank_store_import(outflank_store *head, outflank_import *wanted) {
    outflank_import import;
    if (!head || !wanted || !sized_read(&import, sizeof import, wanted) ||
        (import.path_count > 0 && !import.paths) || (import.text && !import.text_name))
        return OUTFLANK_ERROR_ARGUMENT;
    import.read = import.improved = import.assumed = 0;
    Store *store = store_enter(head);
    Database *database = &store->database;
    if (store_require_writable(store))
        database_commit(database);
    for (size_t i = 0; i < import.path_count && database_well(database); i++)
        take_source(database, &import, import.paths[i], NULL);
    if (import.text)
        take_source(database, &import, import.text_name, import.text);
    if (database_commit(database))
        sized_write(wanted, &import, sizeof import);
    return store_leave(store);
}
