/* `outflank analyze`: where a game was won and lost. */
#include <inttypes.h>

#include "analyze/results.h"

/* Up to here, many games go faster one to a thread, since most of their positions are small. */
enum { LARGEST_BATCHED_GAME = 24 };

enum { NOT_GIVEN = -1, USUAL_EMPTIES = 20 };

static struct {
    int empties;
    double time_limit;
    const char *html_path;
} settings = {.empties = NOT_GIVEN};

static const Option analyze_options[] = {
    INT_OPTION("empties", "N", &settings.empties, 0, 64,
               "Analyse the moves from N empty squares on (default: 20)"),
    SECONDS_OPTION("time-limit", &settings.time_limit,
                   "Analyse each whole game in this time: exactly as far back as it gets, or to "
                   "--empties, and by estimates before"),
    TEXT_OPTION("html", "FILE", &settings.html_path,
                "Also write a page to step through, with the score of every legal move"),
    END_OF_OPTIONS};

typedef struct Answer {
    outflank_status status;
    outflank_analysis analysis;
} Answer;

typedef struct Run {
    Text text;
    Text page_games;
} Run;

static int measure_game(Input *input, Item *item, void *user) {
    (void)user;
    int last_empties = outflank_empties(&item->record.position);
    if (!(item->record.flags & OUTFLANK_RECORD_GAME))
        skip_item(input, item,
                  "this is a position, not a game; solve --all-moves scores its moves");
    else if (last_empties > settings.empties && settings.time_limit == 0)
        skip_item(input, item, "the game stops at %d empty squares, before --empties %d",
                  last_empties, settings.empties);
    return settings.empties > LARGEST_BATCHED_GAME ? settings.empties : 0;
}

static void show_progress(int empties, double seconds, void *index) {
    if (seconds > 0.5)
        progress_show("#%" PRIu64 "  back to %d empties  %s", *(const uint64_t *)index, empties,
                      duration_label(seconds).text);
}

static void work_on_game(outflank_solver *solver, bool alone, const Item *item, void *slot,
                         void *user) {
    (void)user;
    Answer *answer = slot;
    uint64_t index = item->index;
    outflank_analysis_request request = {.size = sizeof request,
                                         .flags = settings.html_path ? OUTFLANK_ALL_MOVES : 0,
                                         .progress = alone ? show_progress : NULL,
                                         .user = &index,
                                         .time_limit = settings.time_limit};
    answer->analysis.size = sizeof answer->analysis;
    answer->status =
        outflank_analyze(solver, &item->record, settings.empties, &request, &answer->analysis);
}

static void print_game(const Item *item, void *slot, void *user) {
    const Answer *answer = slot;
    const outflank_analysis *analysis = &answer->analysis;
    Run *run = user;
    if (answer->status != OUTFLANK_OK && answer->status != OUTFLANK_STOPPED) {
        note_exit(exit_code_for(answer->status));
        report_item(item, "cannot solve: %s", outflank_status_text(answer->status));
    }
    if (shared.json)
        add_analysis_json(&run->text, item, analysis);
    else
        add_analysis_table(&run->text, item, analysis);
    output_text(&run->text);
    if (settings.html_path && analysis->analysed_from <= item->record.ply_count)
        add_page_game(&run->page_games, item, analysis);
}

static void analyze_all(outflank_solver *solver, Input *input) {
    Run run = {0};
    run_pipeline(solver, input,
                 &(PipelineJob){.answer_size = sizeof(Answer),
                                .measure = measure_game,
                                .work = work_on_game,
                                .print = print_game,
                                .user = &run});
    if (run.page_games.length > 0)
        save_page(settings.html_path, &run.page_games);
    else if (settings.html_path)
        fail(interrupted() ? EXIT_STOPPED : EXIT_BAD_INPUT,
             "no game was analysed, so %s is not written", settings.html_path);
    text_free(&run.page_games);
    text_free(&run.text);
}

static void run_analyze(Arguments operands) {
    if (settings.empties == NOT_GIVEN)
        settings.empties = settings.time_limit > 0 ? 64 : USUAL_EMPTIES;
    if (!check_output("--html", settings.html_path, operands))
        return;
    Input *input = input_open(operands, INPUT_RECORDS);
    if (!input)
        return;
    outflank_solver *solver = open_solver(&shared.config);
    if (solver)
        analyze_all(solver, input);
    close_solver(solver);
    input_close(input);
}

const Command analyze_command = {
    .name = "analyze",
    .operands = "INPUT...",
    .summary = "Show the discs that each move of a game's ending lost",
    .details = "A score is for the side that made the move. It is exact unless marked with ~.",
    .options = {analyze_options, pipeline_options, input_options, weights_options},
    .run = run_analyze,
};
