/* `outflank analyze`: where a game was won and lost. */
#include "analyze/exports.h"
#include "analyze/game.h"
#include "analyze/players.h"
#include "analyze/table.h"
#include "io/encode/analysis.h"

/* Up to here, many games go faster one to a thread, since most of their positions are small. */
enum { LARGEST_BATCHED_GAME = 24 };

enum { NOT_GIVEN = -1, USUAL_EMPTIES = 20 };

static Question question = {.empties = NOT_GIVEN};
static Exports exports;
static bool summary;
static const char *checkpoint_path;

static const Option analyze_options[] = {
    INT_OPTION("empties", "N", &question.empties, 0, 64,
               "Analyse the moves from N empty squares on (default: 20)"),
    SECONDS_OPTION("time-limit", &question.time_limit,
                   "Analyse each whole game in this time: exactly as far back as it gets, or to "
                   "--empties, and by estimates before"),
    INT_OPTION("from-move", "N", &question.from_move, 1, 64,
               "Leave out the moves before N, as after a drawn opening"),
    FLAG_OPTION("summary", &summary,
                "Print a row for each player in place of the games: discs lost a game, and won "
                "endings held"),
    TEXT_OPTION("csv", "FILE", &exports.csv_path, "Also write a table with a row for each ply"),
    TEXT_OPTION("html", "FILE", &exports.html_path,
                "Also write a page to step through, with the score of every legal move"),
    TEXT_OPTION("checkpoint", "FILE", &checkpoint_path,
                "Save the work here as it goes, so that the same command resumes"),
    END_OF_OPTIONS};

typedef struct Answer {
    outflank_status status;
    outflank_analysis analysis;
} Answer;

static int measure_game(Input *input, Item *item, void *user) {
    (void)user;
    int last_empties = outflank_empties(&item->record.position);
    if (!(item->record.flags & OUTFLANK_RECORD_GAME))
        skip_item(input, item,
                  "this is a position, not a game; solve --all-moves scores its moves");
    else if (last_empties > question.empties && question.time_limit == 0)
        skip_item(input, item, "the game stops at %d empty squares, before --empties %d",
                  last_empties, question.empties);
    return question.empties > LARGEST_BATCHED_GAME ? question.empties : 0;
}

static void work_on_game(outflank_solver *solver, bool alone, const Item *item, void *slot,
                         void *user) {
    (void)user;
    Answer *answer = slot;
    answer->analysis.size = sizeof answer->analysis;
    answer->status = analyze_game(solver, &question, item, alone, &answer->analysis);
}

static void print_game(const Item *item, void *slot, void *players) {
    const Answer *answer = slot;
    const outflank_analysis *analysis = &answer->analysis;
    if (answer->status != OUTFLANK_OK && answer->status != OUTFLANK_STOPPED) {
        note_exit(exit_code_for(answer->status));
        report_item(item, "cannot solve: %s", outflank_status_text(answer->status));
    }
    if (answer->status == OUTFLANK_ERROR_ARGUMENT)
        return; /* there is no analysis at all */
    if (summary && answer->status == OUTFLANK_OK)
        count_game(players, &item->record, analysis);
    else if (!summary && shared.json)
        print_item_json(
            item, with_members(encode_record_names(&item->record), encode_analysis(analysis)));
    else if (!summary)
        print_analysis_table(item, analysis);
    export_game(&exports, item, analysis);
}

static void analyze_all(Input *input) {
    outflank_solver *solver = open_solver(&shared.config);
    if (!solver)
        return;
    Players players = {0};
    run_pipeline(solver, input,
                 &(PipelineJob){.answer_size = sizeof(Answer),
                                .measure = measure_game,
                                .work = work_on_game,
                                .print = print_game,
                                .user = &players});
    print_players(&players);
    save_exports(&exports);
    close_solver(solver);
}

static void run_analyze(Arguments operands) {
    if (question.empties == NOT_GIVEN)
        question.empties = question.time_limit > 0 ? 64 : USUAL_EMPTIES;
    question.all_moves = exports.html_path;
    if (!check_output("--csv", exports.csv_path, operands) ||
        !check_output("--html", exports.html_path, operands) ||
        !check_stored_output("--checkpoint", checkpoint_path, STORED_ANALYSES, operands))
        return;
    Input *input = input_open(operands, INPUT_RECORDS);
    if (input && (!checkpoint_path || (question.checkpoint = checkpoint_open(checkpoint_path))))
        analyze_all(input);
    checkpoint_close(question.checkpoint);
    input_close(input);
}

const Command analyze_command = {
    .name = "analyze",
    .operands = "INPUT...",
    .summary = "Show the discs that each move of a game lost",
    .details = "A score is for the side that made the move. It is exact unless marked with ~.",
    .options = {analyze_options, pipeline_options, input_options, weights_options},
    .run = run_analyze,
};
