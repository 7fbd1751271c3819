/* Reading a store out: one position, all of them, or a summary. */
#include <string.h>

#include "base/sized.h"
#include "tasks/checksum/checksum.h"
#include "tasks/store/positions.h"
#include "tasks/store/records.h"
#include "tasks/store/store.h"

static outflank_bounds public_bounds(const outflank_position *position, SourcedBounds sourced) {
    Bounds bounds = sourced.bounds;
    outflank_bounds shown = {.size = sizeof shown,
                             .position = *position,
                             .lower = bounds.lower,
                             .upper = bounds.upper,
                             .move = bounds.move,
                             .imported = bounds_premises(bounds) != 0,
                             .lower_source = sourced.lower_source,
                             .upper_source = sourced.upper_source,
                             .assumed = (bounds_premises(bounds) & ASSUMED) != 0};
    if (shown.assumed)
        return shown;
    Checksums checksums = checksums_of(
        position,
        &(outflank_result){.lower = bounds.lower, .upper = bounds.upper, .move = bounds.move});
    memcpy(shown.checksum, checksums.bounds, sizeof shown.checksum);
    memcpy(shown.moves_checksum, checksums.moves, sizeof shown.moves_checksum);
    return shown;
}

/* Whether an assumption says more than the proofs do, and is not refuted. */
static bool assumes_more(const StoredPosition *stored) {
    return !bounds_cross(stored->all.bounds) && bounds_premises(stored->all.bounds) & ASSUMED;
}

static SourcedBounds tightest(const StoredPosition *stored) {
    return assumes_more(stored) ? stored->all : stored_proof_of(stored);
}

outflank_status outflank_store_lookup(outflank_store *head, const outflank_position *position,
                                      outflank_bounds *bounds) {
    if (!head || !sized_valid(bounds))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = outflank_check_position(position);
    if (status != OUTFLANK_OK)
        return status;
    Store *store = store_enter(head);
    StoredPosition stored = position_read(&store->database, position);
    outflank_bounds found = public_bounds(position, tightest(&stored));
    sized_write(bounds, &found, sizeof found);
    return store_leave(store);
}

/* The store is not locked during a visit. */
static outflank_status visit_positions(outflank_store *head,
                                       bool (*visit)(const StoredPosition *stored, void *user),
                                       void *user) {
    for (PositionPage page = {0};;) {
        Store *store = store_enter(head);
        bool more = positions_next_page(&store->database, &page);
        outflank_status status = store_leave(store);
        if (!more)
            return status;
        for (int i = 0; i < page.count; i++)
            if (!visit(&page.positions[i], user))
                return OUTFLANK_STOPPED;
    }
}

typedef struct Export {
    bool (*visit)(const outflank_bounds *bounds, void *user);
    void *user;
} Export;

static bool export_bounds(const Export *export, const StoredPosition *stored,
                          SourcedBounds sourced) {
    outflank_bounds bounds = public_bounds(&stored->position, sourced);
    return !bounds_say_anything(sourced.bounds) || export->visit(&bounds, export->user);
}

static bool export_position(const StoredPosition *stored, void *export) {
    return export_bounds(export, stored, stored_proof_of(stored)) &&
           (!assumes_more(stored) || export_bounds(export, stored, stored->all));
}

outflank_status outflank_store_export(outflank_store *head,
                                      bool (*visit)(const outflank_bounds *bounds, void *user),
                                      void *user) {
    if (!head || !visit)
        return OUTFLANK_ERROR_ARGUMENT;
    return visit_positions(head, export_position, &(Export){visit, user});
}

static bool count_position(const StoredPosition *stored, void *user) {
    outflank_store_summary *summary = user;
    Bounds proven = stored_proof_of(stored).bounds;
    summary->positions += bounds_say_anything(tightest(stored).bounds);
    summary->exact_positions += proven.lower == proven.upper;
    summary->imported_positions += bounds_premises(tightest(stored).bounds) != 0;
    summary->assumed_positions += assumes_more(stored);
    return true;
}

typedef struct Census {
    Database *database;
    outflank_store_summary summary;
} Census;

static void show_open_record(Census *census, const StoredRecord *stored) {
    const Record *record = &stored->record;
    StoredPosition root = position_read(census->database, &record->position);
    Bounds proven = stored_proof_of(&root).bounds;
    outflank_open_record open = {
        sizeof open,          record->position,     record->window_lower,
        record->window_upper, record->all_moves,    proven.lower,
        proven.upper,         stored->result.nodes, stored->result.seconds};
    census->summary.visit_open_record(&open, census->summary.user);
}

static bool count_record(const Cell *row, void *user) {
    Census *census = user;
    outflank_store_summary *summary = &census->summary;
    StoredRecord stored;
    if (!record_from_row(row, &stored))
        return false;
    bool open = stored.result.outcome == OUTFLANK_OUTCOME_STOPPED;
    summary->open_records += open;
    summary->finished_records += !open;
    summary->nodes += stored.result.nodes;
    summary->seconds += stored.result.seconds;
    if (open && summary->visit_open_record)
        show_open_record(census, &stored);
    return true;
}

static void count_source(const outflank_source *source, Cost cost, void *user) {
    outflank_store_summary *summary = user;
    summary->nodes += cost.nodes;
    summary->seconds += cost.seconds;
    if (summary->visit_source)
        summary->visit_source(source, summary->user);
}

outflank_status outflank_store_summarize(outflank_store *head, outflank_store_summary *wanted) {
    outflank_store_summary given;
    if (!head || !wanted || !sized_read(&given, sizeof given, wanted))
        return OUTFLANK_ERROR_ARGUMENT;
    Census census = {.summary = {.size = sizeof given,
                                 .visit_source = given.visit_source,
                                 .visit_open_record = given.visit_open_record,
                                 .user = given.user}};
    visit_positions(head, count_position, &census.summary);
    Store *store = store_enter(head);
    Database *database = census.database = &store->database;
    database_read(database, "SELECT * FROM records", NULL, count_record, &census);
    sources_read(database, count_source, &census.summary);
    census.summary.jobs = (uint64_t)database_number(database, "SELECT count(*) FROM jobs");
    outflank_status status = store_leave(store);
    if (status == OUTFLANK_OK)
        sized_write(wanted, &census.summary, sizeof census.summary);
    return status;
}
