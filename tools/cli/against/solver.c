#include "against/solver.h"

#include <inttypes.h>

#include "against/client.h"
#include "against/findings.h"
#include "io/encode/testing.h"

static struct {
    const char *command;
    double timeout;
} settings;

const Option against_options[] = {
    OPTION_HEADING("Testing another solver"),
    TEXT_OPTION("against", "COMMAND", &settings.command,
                "Test and time a solver that answers each line 'BOARD SIDE' with the score"),
    SECONDS_OPTION("timeout", &settings.timeout,
                   "How long that solver may take for an answer (default: 10, and more for hard "
                   "positions)"),
    END_OF_OPTIONS};

typedef struct Run {
    Client client;
    Text text;
    uint64_t right;
    double our_seconds, program_seconds;
} Run;

static void add_row(Run *run, const Item *item, const outflank_test_verdict *verdict) {
    if (run->right == 0)
        text_printf(&run->text, "%s%7s %7s %5s %7s%s%s\n", style(DIM), "#", "empties", "score",
                    "program", times_heading, style(PLAIN));
    text_printf(&run->text, "%7" PRIu64 " %7d %+5d %s%7s%s", item->index, verdict->timings->empties,
                verdict->score, style(verdict->ok ? PLAIN : RED),
                answer_label(verdict->program_score).text, style(PLAIN));
    add_times(&run->text, verdict->timings->seconds, verdict->timings->program_seconds);
    text_add(&run->text, verdict->fault ? "\n\n" : "\n");
}

static json_t *encode_row(const Item *item, const outflank_test_verdict *verdict) {
    const outflank_timing *timing = verdict->timings;
    json_t *row =
        with_members(encode_record_names(&item->record), encode_position(&item->record.position));
    row = with_member(row, "empties", json_integer(timing->empties));
    row = with_members(row, encode_bounds(verdict->score, verdict->score));
    row = with_members(row, json_pack("{so sf}", "nodes", encode_count(verdict->nodes), "seconds",
                                      timing->seconds));
    if (verdict->positions > 0)
        row = with_members(row, json_pack("{so sf}", "program_score",
                                          encode_program_score(verdict->program_score),
                                          "program_seconds", timing->program_seconds));
    return with_members(row, encode_findings(verdict));
}

/* Whether to go on. A fault ends the test: the same bug would fill the screen. */
static bool try_item(Run *run, const Item *item) {
    outflank_question question = {.position = item->record.position};
    outflank_test_verdict verdict = {.size = sizeof verdict};
    if (!client_judged(&run->client,
                       outflank_test_positions(run->client.tester, &question, 1, &verdict),
                       &verdict))
        return false;
    if (item->record.flags & OUTFLANK_RECORD_SCORE && item->record.score != verdict.score) {
        note_exit(EXIT_DISAGREED);
        report_item(item, "the score is %+d, but the input says %+d", verdict.score,
                    item->record.score);
    }
    if (shared.json)
        return print_item_json(item, encode_row(item, &verdict)) && verdict.ok;
    if (verdict.positions > 0)
        add_row(run, item, &verdict);
    add_findings(&run->text, &verdict);
    run->right += verdict.ok;
    run->our_seconds += verdict.timings->seconds;
    run->program_seconds += verdict.timings->program_seconds;
    return output_text(&run->text) && verdict.ok;
}

static void try_all(Run *run, Input *input) {
    for (Item item; input_next(input, &item);)
        if (item.kind != ITEM_GOOD)
            print_problem(&item);
        else if (!try_item(run, &item))
            return;
    if (shared.json || run->right == 0)
        return;
    text_printf(&run->text, "%s%7s%22s", style(BOLD), "total", "");
    add_times(&run->text, run->our_seconds, run->program_seconds);
    text_printf(&run->text, "%s\n%sThe program agrees%s on %s position%s.\n", style(PLAIN),
                style(GREEN), style(PLAIN), grouped(run->right).text, plural(run->right));
    output_text(&run->text);
}

void solve_against(Arguments operands) {
    Input *input = input_open(operands, INPUT_POSITIONS);
    outflank_solver *solver = input ? open_solver(&shared.config) : NULL;
    Run run = {0};
    if (solver && client_open(&run.client, settings.command, solver,
                              (outflank_test_options){.timeout = settings.timeout}))
        try_all(&run, input);
    client_close(&run.client);
    text_free(&run.text);
    close_solver(solver);
    input_close(input);
}
