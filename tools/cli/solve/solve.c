/* `outflank solve`. */
#include <stdlib.h>

#include "against/solver.h"
#include "frame/open_store.h"
#include "solve/answer.h"
#include "solve/back_end.h"
#include "solve/frontier.h"
#include "solve/predict.h"
#include "solve/progress.h"

#define USUAL_INTERVAL 60.0 /* seconds between checkpoints, and between lines of progress */

typedef struct Window {
    int lower, upper; /* equal if none is given */
} Window;

static struct {
    Window window;
    bool all_moves;
    bool best_moves;
    bool no_pv;
    bool repeatable;
    bool predict;
    double time_limit;
    const char *checkpoint;
    double checkpoint_every;
    double progress_every;
    int frontier;
} settings = {.frontier = -1};

typedef struct Run {
    Text text;
    Totals totals;
} Run;

static bool parse_window(const Option *option, const char *value) {
    int64_t lower = 0;
    int64_t upper = 0;
    const char *rest = scan_integer(value, INT32_MIN, INT32_MAX, &lower);
    rest = rest && *rest == ',' ? scan_integer(rest + 1, INT32_MIN, INT32_MAX, &upper) : NULL;
    if (!rest || *rest || lower >= upper)
        return refuse_value(option, value, "two whole numbers with LO below HI, such as -1,1");
    *(Window *)option->target = (Window){(int)lower, (int)upper};
    return true;
}

static bool parse_wld(const Option *option, const char *value) {
    (void)value;
    return parse_window(option, "-1,1");
}

static const Option solve_options[] = {
    CUSTOM_OPTION("window", "LO,HI", parse_window, &settings.window,
                  "Exact if LO < score < HI, else only a bound"),
    CUSTOM_OPTION("wld", NULL, parse_wld, &settings.window, "Win, loss or draw: --window -1,1"),
    FLAG_OPTION("all-moves", &settings.all_moves, "Score every legal move, best first"),
    FLAG_OPTION("best-moves", &settings.best_moves, "Find every move that reaches the score"),
    FLAG_OPTION("no-pv", &settings.no_pv, "Leave out the line of play"),
    SECONDS_OPTION("time-limit", &settings.time_limit,
                   "For each position; then give the proven bounds and an estimate"),
    FLAG_OPTION("predict", &settings.predict, "Predict the nodes and the time, without solving"),
    FLAG_OPTION("repeatable", &settings.repeatable,
                "Give each record the same nodes and line whatever the threads and the other "
                "records: one thread to a record, with a table of fixed size"),
    TEXT_OPTION("checkpoint", "FILE", &settings.checkpoint,
                "Keep what is proven in this file; the same command resumes"),
    SECONDS_OPTION("checkpoint-every", &settings.checkpoint_every,
                   "Cut the work into jobs of at most this long, and save each (default: 60)"),
    INT_OPTION("frontier", "N", &settings.frontier, 0, 64,
               "With --checkpoint: list the subproblems of N empties that are still needed"),
    SECONDS_OPTION(
        "progress-every", &settings.progress_every,
        "Log the progress this often (default: 60 with --checkpoint or MPI, else never)"),
    END_OF_OPTIONS};

static outflank_request request_for(const outflank_record *record) {
    Window window = settings.window;
    if (record->flags & OUTFLANK_RECORD_WINDOW)
        window = (Window){record->window_lower, record->window_upper};
    return (outflank_request){.size = sizeof(outflank_request),
                              .flags = (window.lower < window.upper ? OUTFLANK_WINDOW : 0) |
                                       (settings.all_moves ? OUTFLANK_ALL_MOVES : 0) |
                                       (settings.best_moves ? OUTFLANK_BEST_MOVES : 0) |
                                       (settings.no_pv ? OUTFLANK_NO_PV : 0),
                              .window_lower = window.lower,
                              .window_upper = window.upper,
                              .time_limit = settings.time_limit};
}

static void solve_item(outflank_solver *solver, bool alone, const Item *item, void *slot,
                       void *user) {
    (void)user;
    Answer *answer = slot;
    outflank_request request = request_for(&item->record);
    Follower follower = {.item = item, .alone = alone, .log_seconds = settings.progress_every};
    request.progress = alone || settings.progress_every > 0 ? follow_progress : NULL;
    request.user = &follower;
    answer->flags = request.flags;
    answer->result.size = sizeof answer->result;
    answer->spent = 0;
    answer->status =
        solve_and_time(solver, &item->record.position, &request, &answer->result, &answer->spent);
    if (answer->status == OUTFLANK_OK)
        check_answer(solver, &request, &item->record, answer);
    answer->proof = certificate_prove(solver, alone, item,
                                      answer->status == OUTFLANK_OK ? &answer->result : NULL);
}

static void count_answer(Totals *totals, const Item *item, const Answer *answer) {
    bool stopped = answer->unchecked;
    bool disagreed = answer->disagreement[0];
    totals->positions++;
    totals->stopped += stopped;
    totals->checked += disagreed || (has_known_answer(&item->record) && !stopped);
    totals->disagreed += disagreed;
    totals->nodes += answer->result.nodes;
    totals->seconds += answer->result.seconds;
    if (stopped)
        note_exit(EXIT_STOPPED);
    if (disagreed) {
        note_exit(EXIT_DISAGREED);
        report_item(item, "%s", answer->disagreement);
    }
}

static void print_item(const Item *item, void *slot, void *user) {
    Answer *answer = slot;
    Run *run = user;
    certificate_add(item, &answer->proof);
    if (shared.json) {
        print_item_json(item, encode_answer(&item->record, answer));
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
        report_item(item, "cannot solve: %s", outflank_status_text(answer->status));
    }
}

static void solve_all(outflank_solver *solver, Input *input) {
    Run run = {0};
    double started = wall_seconds();
    run_pipeline(solver, input,
                 &(PipelineJob){.answer_size = sizeof(Answer),
                                .work = solve_item,
                                .print = print_item,
                                .user = &run,
                                .log_seconds = settings.progress_every});
    if (!shared.json && run.totals.positions > 1) {
        add_table_totals(&run.text, &run.totals, wall_seconds() - started);
        output_text(&run.text);
    }
    text_free(&run.text);
    certificate_finish();
}

/* An option that was given, and that a certificate cannot go with. */
static const char *certificate_conflict(void) {
    if (against_chosen())
        return "--against";
    if (settings.predict)
        return "--predict";
    if (settings.all_moves)
        return "--all-moves";
    return settings.time_limit > 0 ? "--time-limit" : NULL;
}

/* The store has every answer by now, or the subproblems are printed instead. */
static void solve_above_frontier(outflank_store *store, outflank_solver *solver, Input *input) {
    Records records = list_frontier(store, solver, input, settings.frontier, request_for);
    Run run = {0};
    Answer answer;
    for (const Item *item = records.items; item < records.items + records.count; item++) {
        solve_item(solver, true, item, &answer, &run);
        print_item(item, &answer, &run);
    }
    if (records.count > 0)
        certificate_finish();
    text_free(&run.text);
    free(records.items);
}

static void solve_at_back_end(Input *input) {
    LongSolves long_solves = {
        .job_seconds = settings.checkpoint_every > 0 ? settings.checkpoint_every : USUAL_INTERVAL,
        .repeatable = settings.repeatable};
    if (settings.progress_every == 0 && (settings.checkpoint || back_end->unattended))
        settings.progress_every = USUAL_INTERVAL;
    uint32_t flags = settings.repeatable ? OUTFLANK_STORE_REPEATABLE : 0;
    if (settings.checkpoint &&
        !(long_solves.store = open_store(settings.checkpoint, flags, long_solves.job_seconds)))
        return;
    bool apart = certificate_use_checkpoint(settings.checkpoint, long_solves.store);
    outflank_solver *solver = apart ? back_end_open(&long_solves) : NULL;
    if (solver && settings.frontier >= 0)
        solve_above_frontier(long_solves.store, solver, input);
    else if (solver)
        solve_all(solver, input);
    if (solver)
        back_end->close(solver);
    close_store(settings.checkpoint, long_solves.store);
}

static void run_solve(Arguments operands) {
    /* Ranks are given jobs of that length even if nothing is kept. */
    if (settings.checkpoint_every > 0 && !settings.checkpoint && !back_end->remote) {
        fail(EXIT_BAD_INPUT, "--checkpoint-every needs --checkpoint");
        return;
    }
    if (settings.frontier >= 0 &&
        (!settings.checkpoint || settings.repeatable || settings.predict || back_end->remote)) {
        fail(EXIT_BAD_INPUT,
             "--frontier needs --checkpoint, and no --repeatable, --predict or MPI");
        return;
    }
    if (settings.best_moves && (settings.checkpoint || back_end->remote || against_chosen())) {
        fail(EXIT_BAD_INPUT, "--best-moves does not go with --checkpoint, --against or MPI");
        return;
    }
    if (!certificate_begin(operands, certificate_conflict()))
        return;
    if (against_chosen()) {
        solve_against(operands, settings.window.lower < settings.window.upper ||
                                    settings.all_moves || settings.time_limit > 0 ||
                                    settings.predict || settings.checkpoint);
        return;
    }
    if (settings.predict) {
        predict_all(operands, request_for, settings.repeatable);
        return;
    }
    Input *input = input_open(operands, INPUT_POSITIONS);
    if (!input)
        return;
    solve_at_back_end(input);
    input_close(input);
}

const Command solve_command = {
    .name = "solve",
    .operands = "INPUT...",
    .summary = "Find the exact score, a best move and the line",
    .details = "INPUT is a file, - for standard input, a position, or moves such as f5d6c3.\n"
               "A score is the final disc difference for the side to move, with the empty\n"
               "squares going to the winner. Answers given in the input are checked.",
    .options = {solve_options, against_options, certificate_options, pipeline_options,
                empties_options, input_options, weights_options},
    .run = run_solve,
};
