/* `outflank puzzles`: the positions of games where one move alone keeps the result. */
#include <inttypes.h>

#include "frame/frame.h"
#include "io/encode/analysis.h"

static int empties = 12;

static const Option puzzle_options[] = {
    INT_OPTION("empties", "N", &empties, 2, 64, "Look where each game has N empty squares (12)"),
    END_OF_OPTIONS};

typedef struct Answer {
    outflank_status status;
    outflank_position position;
    int played;
    outflank_puzzle puzzle;
} Answer;

/* After any forced pass. False if the record has no such position. */
static bool find_position(const outflank_record *record, Answer *answer) {
    answer->position = record->start;
    int ply = 0;
    while (ply < record->ply_count &&
           (outflank_empties(&answer->position) > empties || record->plies[ply] == OUTFLANK_PASS))
        outflank_play(&answer->position, record->plies[ply++]);
    answer->played = ply < record->ply_count ? record->plies[ply] : OUTFLANK_NO_MOVE;
    return !(record->flags & OUTFLANK_RECORD_GAME) ||
           outflank_empties(&answer->position) == empties;
}

static int measure(Input *input, Item *item, void *user) {
    (void)input, (void)user;
    Answer answer;
    return find_position(&item->record, &answer) ? outflank_empties(&answer.position) : 0;
}

static void examine(outflank_solver *solver, bool alone, const Item *item, void *slot, void *user) {
    (void)alone, (void)user;
    Answer *answer = slot;
    answer->puzzle.size = sizeof answer->puzzle;
    answer->status = find_position(&item->record, answer)
                         ? outflank_find_puzzle(solver, &answer->position, &answer->puzzle)
                         : OUTFLANK_END;
}

static void print_as_json(const Item *item, const Answer *answer) {
    json_t *members =
        with_members(encode_record_names(&item->record), encode_position(&answer->position));
    members = with_member(members, "empties", json_integer(outflank_empties(&answer->position)));
    members = with_members(members, encode_puzzle(&answer->puzzle));
    print_item_json(item, with_member(members, "played", encode_move(answer->played)));
}

/* As OBF, so that the output can be read again. */
static void print_as_line(const Item *item, const Answer *answer) {
    char position[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&answer->position, position);
    Text text = {0};
    text_printf(&text, "%s; %s:%+d; %% game %" PRIu64 ", difficulty %d", position,
                outflank_move_name(answer->puzzle.move), answer->puzzle.score, item->index,
                answer->puzzle.difficulty);
    if (answer->played != OUTFLANK_NO_MOVE)
        text_printf(&text, ", %s was played", outflank_move_name(answer->played));
    text_add(&text, "\n");
    output_text(&text);
    text_free(&text);
}

static void print_puzzle(const Item *item, void *slot, void *count) {
    const Answer *answer = slot;
    if (answer->status == OUTFLANK_OK) {
        ++*(uint64_t *)count;
        (shared.json ? print_as_json : print_as_line)(item, answer);
    } else if (answer->status != OUTFLANK_END && answer->status != OUTFLANK_STOPPED) {
        note_exit(exit_code_for(answer->status));
        report_item(item, "cannot solve: %s", outflank_status_text(answer->status));
    }
}

static void run_puzzles(Arguments operands) {
    Input *input = input_open(operands, INPUT_RECORDS);
    outflank_solver *solver = input ? open_solver(&shared.config) : NULL;
    uint64_t count = 0;
    if (solver)
        run_pipeline(solver, input,
                     &(PipelineJob){.answer_size = sizeof(Answer),
                                    .measure = measure,
                                    .work = examine,
                                    .print = print_puzzle,
                                    .user = &count});
    if (solver && count == 0 && !interrupted())
        note("no game has a puzzle at %d empty squares", empties);
    close_solver(solver);
    input_close(input);
}

const Command puzzles_command = {
    .name = "puzzles",
    .operands = "INPUT...",
    .summary = "Find where one move alone wins, or alone draws",
    .details = "The difficulty is the depth of search from which the move is found, from 1 to 9.",
    .options = {puzzle_options, pipeline_options, input_options, weights_options},
    .run = run_puzzles,
};
