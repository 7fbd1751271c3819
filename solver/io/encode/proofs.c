#include "io/encode/proofs.h"

json_t *encode_stored_bounds(const outflank_bounds *bounds) {
    json_t *object = encode_position(&bounds->position);
    if (bounds->assumed)
        object = with_member(object, "status", json_string("assumed"));
    object = with_members(object, encode_bounds(bounds->lower, bounds->upper));
    object = with_members(object, json_pack("{so sb sI sI}", "move", encode_move(bounds->move),
                                            "imported", bounds->imported, "lower_source",
                                            (json_int_t)bounds->lower_source, "upper_source",
                                            (json_int_t)bounds->upper_source));
    if (bounds->assumed)
        return object;
    return with_members(object, json_pack("{ss ss}", "checksum", bounds->checksum, "moves_checksum",
                                          bounds->moves_checksum));
}

static json_t *encode_windowed(const outflank_position *position, int lower, int upper) {
    return with_member(encode_position(position), "window", json_pack("[ii]", lower, upper));
}

json_t *encode_subproblem(const outflank_subproblem *subproblem) {
    return with_member(
        encode_windowed(&subproblem->position, subproblem->window_lower, subproblem->window_upper),
        "predicted_nodes", encode_count((uint64_t)subproblem->predicted_nodes));
}

json_t *encode_import(const outflank_import *import) {
    return json_pack("{so so so}", "read", encode_count(import->read), "improved",
                     encode_count(import->improved), "assumed", encode_count(import->assumed));
}

json_t *encode_drop(const outflank_drop *drop) {
    return json_pack("{so so}", "imports", encode_count(drop->imports), "bounds",
                     encode_count(drop->bounds));
}

json_t *encode_salvage(const outflank_salvage *salvage) {
    return json_pack("{so so sb}", "copied", encode_count(salvage->copied), "lost",
                     encode_count(salvage->lost), "lost_is_exact", salvage->lost_is_exact);
}

typedef struct Lists {
    json_t *open, *sources;
} Lists;

static void add_open_record(const outflank_open_record *record, void *user) {
    Lists *lists = user;
    json_t *object = encode_windowed(&record->position, record->window_lower, record->window_upper);
    object = with_member(object, "all_moves", json_boolean(record->all_moves));
    object = with_members(object, encode_bounds(record->lower, record->upper));
    object = with_member(object, "nodes", encode_count(record->nodes));
    object = with_member(object, "seconds", encode_real(record->seconds));
    lists->open = with_element(lists->open, object);
}

static void add_source(const outflank_source *source, void *user) {
    Lists *lists = user;
    lists->sources = with_element(
        lists->sources, json_pack("{sI so so sI}", "number", (json_int_t)source->number, "kind",
                                  encode_text(source->kind), "name", encode_text(source->name),
                                  "time", (json_int_t)source->time));
}

json_t *encode_store_status(outflank_store *store) {
    Lists lists = {json_array(), json_array()};
    outflank_store_summary summary = {.size = sizeof summary,
                                      .visit_source = add_source,
                                      .visit_open_record = add_open_record,
                                      .user = &lists};
    json_t *object =
        outflank_store_summarize(store, &summary) == OUTFLANK_OK ? json_object() : NULL;
    object = with_member(object, "positions", encode_count(summary.positions));
    object = with_member(object, "exact_positions", encode_count(summary.exact_positions));
    object = with_member(object, "imported_positions", encode_count(summary.imported_positions));
    object = with_member(object, "assumed_positions", encode_count(summary.assumed_positions));
    object = with_member(object, "finished_records", encode_count(summary.finished_records));
    object = with_member(object, "open_records", encode_count(summary.open_records));
    object = with_member(object, "jobs", encode_count(summary.jobs));
    object = with_member(object, "nodes", encode_count(summary.nodes));
    object = with_member(object, "seconds", encode_real(summary.seconds));
    object = with_member(object, "open", lists.open);
    return with_member(object, "sources", lists.sources);
}
