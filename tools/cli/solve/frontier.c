#include "solve/frontier.h"

#include "io/encode/proofs.h"
#include "solve/exact.h"
#include "solve/question.h"

static int empties;

const Option frontier_options[] = {
    OPTION_HEADING("Sharing out a solve"),
    INT_OPTION("frontier", "N", &empties, 0, 64,
               "With --checkpoint: list the subproblems of N empties that are still needed"),
    END_OF_OPTIONS};

static void print_subproblem(const outflank_subproblem *subproblem, void *count) {
    print_json(encode_subproblem(subproblem));
    ++*(uint64_t *)count;
}

void solve_above_frontier(const LongSolves *long_solves, outflank_solver *solver, Input *input) {
    outflank_store *store = long_solves->store;
    Text items = {0};
    uint64_t listed = 0;
    double nodes_left = 0;
    bool finished = true;
    for (Item item; !outflank_store_error(store) && !interrupted() && input_next(input, &item);) {
        if (item.kind != ITEM_GOOD) {
            print_problem(&item);
            continue;
        }
        outflank_request request = request_for(&item.record);
        outflank_frontier frontier = {sizeof frontier, empties, print_subproblem, &listed, 0};
        outflank_result result = {.size = sizeof result};
        outflank_status status = outflank_store_frontier(store, solver, &item.record.position,
                                                         &request, &frontier, &result);
        if (!outflank_store_error(store))
            succeeded(status, "find the frontier");
        finished &= status == OUTFLANK_OK && result.outcome != OUTFLANK_OUTCOME_STOPPED;
        nodes_left += frontier.nodes_left;
        text_append(&items, &item, sizeof item);
    }
    bool failed = outflank_store_error(store); /* which is reported when it is closed */
    if (!failed && (!finished || interrupted())) {
        note_exit(EXIT_STOPPED);
        note("%s subproblems are needed next; about %s nodes remain in all", grouped(listed).text,
             abbreviated(nodes_left).text);
    } else if (!failed && items.length > 0) {
        solve_items(long_solves, solver, (const Item *)items.bytes, items.length / sizeof(Item));
    }
    text_free(&items);
}
