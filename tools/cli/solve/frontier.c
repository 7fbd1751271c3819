#include "solve/frontier.h"

typedef struct Listing {
    Text line;
    uint64_t count;
} Listing;

static void print_subproblem(const outflank_subproblem *subproblem, void *user) {
    Listing *listing = user;
    Text *json = &listing->line;
    json_begin_object(json, NULL);
    json_position(json, &subproblem->position);
    json_begin_array(json, "window");
    json_int(json, NULL, subproblem->window_lower);
    json_int(json, NULL, subproblem->window_upper);
    json_end_array(json);
    json_end_line(json);
    output_text(json);
    listing->count++;
}

Records list_frontier(outflank_store *store, outflank_solver *solver, Input *input, int empties,
                      outflank_request (*request_for)(const outflank_record *record)) {
    Text items = {0};
    Listing listing = {0};
    double nodes_left = 0;
    bool finished = true;
    for (Item item; !outflank_store_error(store) && !interrupted() && input_next(input, &item);) {
        if (item.kind != ITEM_GOOD) {
            print_problem(&item);
            continue;
        }
        outflank_request request = request_for(&item.record);
        outflank_frontier frontier = {sizeof frontier, empties, print_subproblem, &listing, 0};
        outflank_result result = {.size = sizeof result};
        outflank_status status = outflank_store_frontier(store, solver, &item.record.position,
                                                         &request, &frontier, &result);
        if (!outflank_store_error(store))
            succeeded(status, "find the frontier");
        finished &= status == OUTFLANK_OK && result.outcome != OUTFLANK_OUTCOME_STOPPED;
        nodes_left += frontier.nodes_left;
        text_append(&items, &item, sizeof item);
    }
    text_free(&listing.line);
    if (finished && !interrupted())
        return (Records){(Item *)items.bytes, items.length / sizeof(Item)};
    note_exit(EXIT_STOPPED);
    note("%s subproblems are needed next; about %s nodes remain in all",
         grouped(listing.count).text, abbreviated(nodes_left).text);
    text_free(&items);
    return (Records){0};
}
