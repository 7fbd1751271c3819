/* `outflank estimate`. */
#include <inttypes.h>

#include "frame/frame.h"

enum { NO_DEPTH = -1 };

static struct {
    int depth;
    int confidence;
    double time_limit;
    bool all_moves;
    bool full_width;
} settings = {.depth = NO_DEPTH};

static const Option estimate_options[] = {
    INT_OPTION("depth", "N", &settings.depth, 0, 64,
               "Search N plies and no further; 0 is the evaluator alone"),
    INT_OPTION("confidence", "P", &settings.confidence, OUTFLANK_LEAST_CONFIDENCE,
               OUTFLANK_MOST_CONFIDENCE,
               "Search selectively to the end, for a score that is right about P% of the time"),
    SECONDS_OPTION("time-limit", &settings.time_limit,
                   "For each position: the best that fits (default: 1, or none with --depth or "
                   "--confidence)"),
    FLAG_OPTION("all-moves", &settings.all_moves, "Estimate every legal move, best first"),
    FLAG_OPTION("full-width", &settings.full_width,
                "With --depth: prune no unlikely line, for the plain minimax value"),
    END_OF_OPTIONS};

typedef struct Estimated {
    outflank_status status; /* the rest is there only with OUTFLANK_OK */
    outflank_estimation estimation;
} Estimated;

typedef struct Run {
    Text text;
    uint64_t rows;
} Run;

static void show_progress(const outflank_progress *progress, void *user) {
    const uint64_t *index = user;
    const char *move = outflank_move_name(progress->move);
    if (progress->seconds >= 0.5)
        progress_show(
            "#%" PRIu64 "  estimate %+d %s (%s)  %s nodes  %s", *index, progress->estimate,
            move ? move : "", search_label(progress->depth, progress->confidence).text,
            abbreviated((double)progress->nodes).text, duration_label(progress->seconds).text);
}

static void estimate_item(outflank_solver *solver, bool alone, const Item *item, void *slot,
                          void *user) {
    (void)user;
    Estimated *answer = slot;
    bool to_depth = settings.depth != NO_DEPTH;
    outflank_estimate_request request = {.size = sizeof request,
                                         .flags = (to_depth ? OUTFLANK_TO_DEPTH : 0) |
                                                  (settings.all_moves ? OUTFLANK_ALL_MOVES : 0) |
                                                  (settings.full_width ? OUTFLANK_FULL_WIDTH : 0),
                                         .depth = to_depth ? settings.depth : 0,
                                         .confidence = settings.confidence,
                                         .time_limit = settings.time_limit,
                                         .progress = alone ? show_progress : NULL,
                                         .user = &(uint64_t){item->index}};
    answer->estimation.size = sizeof answer->estimation;
    answer->status =
        outflank_estimate(solver, &item->record.position, &request, &answer->estimation);
}

/* Only `solve` claims a proof, so a search that left nothing out is not shown as 100%. */
static int shown_confidence(int percent) {
    return percent < OUTFLANK_MOST_CONFIDENCE ? percent : OUTFLANK_MOST_CONFIDENCE;
}

static json_t *encode_estimate(const outflank_record *record, const Estimated *answer) {
    if (answer->status != OUTFLANK_OK)
        return json_pack("{ss}", "error", outflank_status_text(answer->status));
    uint32_t flags = settings.all_moves ? OUTFLANK_ALL_MOVES : 0;
    return with_members(encode_question(record), encode_estimation(&answer->estimation, flags));
}

static void add_estimate_columns(Text *text, outflank_move_estimate estimate) {
    text_printf(text, "%+9.1f  %-4s %15s %9s", estimate.value,
                estimate.move == OUTFLANK_NO_MOVE ? "-" : outflank_move_name(estimate.move),
                interval_label(estimate.lower, estimate.upper).text,
                search_label(estimate.depth, shown_confidence(estimate.confidence)).text);
}

static void add_rows(Run *run, const Item *item, const outflank_estimation *estimation) {
    const outflank_position *position = &item->record.position;
    Text *text = &run->text;
    if (run->rows++ == 0)
        text_printf(text, "%s%7s %7s %4s %9s  %-4s %15s %9s %14s %9s%s\n", style(DIM), "#",
                    "empties", "side", "estimate", "move", "90% interval", "search", "nodes",
                    "time", style(PLAIN));
    text_printf(text, "%7" PRIu64 " %7d %4s ", item->index, outflank_empties(position),
                side_letter(position->side));
    add_estimate_columns(text, estimation->best);
    text_printf(text, " %14s %9s\n", grouped(estimation->nodes).text,
                duration_label(estimation->seconds).text);
    for (int i = 0; i < estimation->move_count; i++) {
        text_printf(text, "%21s", "");
        add_estimate_columns(text, estimation->moves[i]);
        text_add(text, "\n");
    }
}

static void print_item(const Item *item, void *slot, void *user) {
    const Estimated *answer = slot;
    Run *run = user;
    if (shared.json)
        print_item_json(item, encode_estimate(&item->record, answer));
    else if (answer->status == OUTFLANK_OK)
        add_rows(run, item, &answer->estimation);
    output_text(&run->text);
    if (answer->status != OUTFLANK_OK) {
        note_exit(exit_code_for(answer->status));
        report_item(item, "cannot estimate: %s", outflank_status_text(answer->status));
    }
}

/* A shallow search is quick on any position, so it counts as small and gets one thread. */
static int measure_item(Input *input, Item *item, void *user) {
    (void)input;
    (void)user;
    enum { DEEPEST_SMALL_SEARCH = 8 };
    bool shallow = settings.depth != NO_DEPTH && settings.depth <= DEEPEST_SMALL_SEARCH;
    return shallow ? 0 : outflank_empties(&item->record.position);
}

static void run_estimate(Arguments operands) {
    if (settings.depth != NO_DEPTH && settings.confidence) {
        fail(EXIT_BAD_INPUT, "--depth cannot go with --confidence, which searches to the end");
        return;
    }
    if (!option_needs("full-width", "depth"))
        return;
    Input *input = input_open(operands, INPUT_POSITIONS);
    outflank_solver *solver = input ? open_solver(&shared.config) : NULL;
    Run run = {0};
    if (solver)
        run_pipeline(solver, input,
                     &(PipelineJob){.answer_size = sizeof(Estimated),
                                    .measure = measure_item,
                                    .work = estimate_item,
                                    .print = print_item,
                                    .user = &run});
    text_free(&run.text);
    close_solver(solver);
    input_close(input);
}

const Command estimate_command = {
    .name = "estimate",
    .operands = "INPUT...",
    .summary = "Give a likely score and move for a position of any size",
    .details = "INPUT is as for solve. Nothing here is proven. The score lies within the\n"
               "interval about nine times in ten.",
    .options = {estimate_options, pipeline_options, empties_options, input_options,
                weights_options},
    .run = run_estimate,
};
