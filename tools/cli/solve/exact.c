#include "solve/exact.h"

#include "solve/answer.h"
#include "solve/progress.h"
#include "solve/question.h"

typedef struct Run {
    const LongSolves *settings;
    Text text;
    Totals totals;
} Run;

/* A store knows better what went wrong: it names a false import. */
static const char *error_of(const Run *run, outflank_status status) {
    const char *stored = outflank_store_error(run->settings->store);
    return stored ? stored : outflank_status_text(status);
}

static void solve_item(outflank_solver *solver, bool alone, const Item *item, void *slot,
                       void *user) {
    const Run *run = user;
    Answer *answer = slot;
    outflank_request request = request_for(&item->record);
    Follower follower = {.item = item, .alone = alone, .log_seconds = run->settings->log_seconds};
    request.progress = alone || run->settings->log_seconds > 0 ? follow_progress : NULL;
    request.user = &follower;
    answer->flags = request.flags;
    answer->result.size = sizeof answer->result;
    answer->spent = 0;
    answer->status =
        solve_and_time(solver, &item->record.position, &request, &answer->result, &answer->spent);
    if (answer->status == OUTFLANK_OK)
        check_answer(solver, &request, &item->record, answer);
    answer->error = answer->status == OUTFLANK_OK ? NULL : error_of(run, answer->status);
    answer->proof = certificate_prove(solver, alone, item,
                                      answer->status == OUTFLANK_OK ? &answer->result : NULL);
    /* Here, since only one thread at a time can print. */
    answer->json = (Text){0};
    if (shared.json)
        text_add_item_json(&answer->json, item, encode_answer(&item->record, answer));
}

static void count_answer(Totals *totals, const Item *item, const Answer *answer) {
    bool stopped = answer->unchecked;
    bool disagreed = answer->disagreement[0];
    totals->positions++;
    totals->stopped += stopped;
    totals->assumed += answer->result.outcome == OUTFLANK_OUTCOME_ASSUMED;
    totals->checked += disagreed || (has_known_answer(&item->record) && !stopped);
    totals->disagreed += disagreed;
    totals->nodes += answer->result.nodes;
    totals->seconds += answer->result.seconds;
    if (stopped)
        note_exit(EXIT_STOPPED);
    if (disagreed) {
        note_exit(EXIT_DISAGREED);
        report_item(item, "%s%s", answer->disagreement,
                    answer->result.outcome == OUTFLANK_OUTCOME_ASSUMED ? "; ours is only assumed"
                                                                       : "");
    }
}

static void print_item(const Item *item, void *slot, void *user) {
    Answer *answer = slot;
    Run *run = user;
    certificate_add(item, &answer->proof);
    if (shared.json) {
        text_append(&run->text, answer->json.bytes, answer->json.length);
        text_free(&answer->json);
    } else if (answer->status == OUTFLANK_OK) {
        if (run->totals.positions == 0)
            add_table_header(&run->text);
        add_table_row(&run->text, item, answer);
    }
    output_text(&run->text);
    if (answer->status == OUTFLANK_OK) {
        count_answer(&run->totals, item, answer);
    } else {
        note_exit(exit_code_for(answer->status));
        bool told_at_close = outflank_store_error(run->settings->store);
        report_item(item, "cannot solve: %s",
                    told_at_close ? "the checkpoint has failed" : answer->error);
    }
}

void solve_all(const LongSolves *long_solves, outflank_solver *solver, Input *input) {
    Run run = {.settings = long_solves};
    double started = wall_seconds();
    run_pipeline(solver, input,
                 &(PipelineJob){.answer_size = sizeof(Answer),
                                .work = solve_item,
                                .print = print_item,
                                .user = &run,
                                .log_seconds = long_solves->log_seconds});
    if (!shared.json && run.totals.positions > 1) {
        add_table_totals(&run.text, &run.totals, wall_seconds() - started);
        output_text(&run.text);
    }
    text_free(&run.text);
    certificate_finish();
}

void solve_items(const LongSolves *long_solves, outflank_solver *solver, const Item *items,
                 size_t count) {
    Run run = {.settings = long_solves};
    Answer answer;
    for (size_t i = 0; i < count; i++) {
        solve_item(solver, true, &items[i], &answer, &run);
        print_item(&items[i], &answer, &run);
    }
    text_free(&run.text);
    certificate_finish();
}
