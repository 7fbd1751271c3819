/* Reading a store out: one position, all of them, or a summary. */
#include "base/sized.h"
#include "tasks/store/store.h"

static outflank_bounds public_bounds(const StoredPosition *stored) {
    Bounds proven = stored->known.at[PROOF_LEVEL];
    return (outflank_bounds){.size = sizeof(outflank_bounds),
                             .position = stored->position,
                             .lower = proven.lower,
                             .upper = proven.upper,
                             .move = proven.move,
                             .imported = bounds_imported(proven),
                             .lower_source = stored->lower_source,
                             .upper_source = stored->upper_source};
}

outflank_status outflank_store_lookup(outflank_store *head, const outflank_position *position,
                                      outflank_bounds *bounds) {
    if (!head || !sized_valid(bounds))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_status status = outflank_check_position(position);
    if (status != OUTFLANK_OK)
        return status;
    Store *store = store_enter(head);
    StoredPosition stored;
    position_read(&store->database, position, &stored);
    outflank_bounds found = public_bounds(&stored);
    sized_write(bounds, &found, sizeof found);
    return store_leave(store);
}

outflank_status outflank_store_export(outflank_store *head,
                                      bool (*visit)(const outflank_bounds *bounds, void *user),
                                      void *user) {
    if (!head || !visit)
        return OUTFLANK_ERROR_ARGUMENT;
    for (Page page = {0};;) {
        Store *store = store_enter(head);
        bool more = positions_next_page(&store->database, &page);
        outflank_status status = store_leave(store);
        if (!more)
            return status;
        for (const StoredPosition *row = page.rows; row < page.rows + page.count; row++) {
            outflank_bounds bounds = public_bounds(row);
            if (bounds_say_anything(row->known.at[PROOF_LEVEL]) && !visit(&bounds, user))
                return OUTFLANK_STOPPED;
        }
    }
}

static bool count_position(const outflank_bounds *bounds, void *user) {
    outflank_store_summary *summary = user;
    summary->positions++;
    summary->exact_positions += bounds->lower == bounds->upper;
    summary->imported_positions += bounds->imported;
    return true;
}

static bool count_record(const Cell *row, void *user) {
    outflank_store_summary *summary = user;
    Record record;
    outflank_result result;
    if (!record_from_row(row, &record, &result))
        return false;
    bool open = result.outcome == OUTFLANK_OUTCOME_STOPPED;
    summary->open_records += open;
    summary->finished_records += !open;
    summary->nodes += result.nodes;
    summary->seconds += result.seconds;
    if (open && summary->visit_open_record)
        summary->visit_open_record(
            &(outflank_open_record){sizeof(outflank_open_record), record.position,
                                    record.window_lower, record.window_upper, record.all_moves,
                                    result.lower, result.upper, result.nodes, result.seconds},
            summary->user);
    return true;
}

static bool show_source(const Cell *row, void *user) {
    const outflank_store_summary *summary = user;
    if (summary->visit_source)
        summary->visit_source(&(outflank_source){sizeof(outflank_source), row[0].number,
                                                 row[1].text, row[2].text, row[3].number},
                              summary->user);
    return true;
}

outflank_status outflank_store_summarize(outflank_store *head, outflank_store_summary *wanted) {
    outflank_store_summary given;
    if (!head || !wanted || !sized_read(&given, sizeof given, wanted))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_store_summary summary = {.size = sizeof summary,
                                      .visit_source = given.visit_source,
                                      .visit_open_record = given.visit_open_record,
                                      .user = given.user};
    outflank_store_export(head, count_position, &summary);
    Store *store = store_enter(head);
    database_read(&store->database, "SELECT * FROM records", NULL, count_record, &summary);
    database_read(&store->database, "SELECT * FROM sources", NULL, show_source, &summary);
    summary.jobs = (uint64_t)database_number(&store->database, "SELECT count(*) FROM jobs");
    outflank_status status = store_leave(store);
    if (status == OUTFLANK_OK)
        sized_write(wanted, &summary, sizeof summary);
    return status;
}
