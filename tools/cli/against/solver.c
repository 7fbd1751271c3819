#include "against/solver.h"

#include <inttypes.h>

#include "against/descent.h"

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
    outflank_solver *solver;
    Program program;
    Text text;
    uint64_t right;
    double our_seconds, program_seconds;
} Run;

static void add_fault_json(Text *json, const WrongScore *fault) {
    Mistake mistake = likely_mistake(fault);
    json_begin_object(json, "fault");
    json_position(json, &fault->trial.position);
    json_int(json, "empties", outflank_empties(&fault->trial.position));
    json_int(json, "expected", fault->trial.score);
    json_double(json, "answered", fault->trial.answered);
    json_text(json, "mistake", mistake.name);
    json_text(json, "cause", mistake.words);
    json_trail(json, &fault->trail, &fault->trial.position);
    json_begin_object(json, "moves");
    for (int move = 0; move <= OUTFLANK_PASS; move++)
        if (fault->move_scores[move] != OUTFLANK_NO_SCORE)
            json_int(json, outflank_move_name(move), fault->move_scores[move]);
    json_end_object(json);
    json_end_object(json);
}

static void add_fault_text(Text *text, const WrongScore *fault) {
    const Trial *trial = &fault->trial;
    text_printf(text, "\n%sThe program is wrong%s about this position: it answers %s, not %+d.\n",
                style(RED), style(PLAIN), answer_label(trial->answered).text, trial->score);
    text_printf(text, "%s\n\n", likely_mistake(fault).words);
    add_trail(text, &fault->trail, &trial->position);
    text_printf(text, "\nLegal moves:%s\n", outflank_game_over(&trial->position) ? " none" : "");
    for (int move = 0; move <= OUTFLANK_PASS; move++) {
        if (fault->move_scores[move] == OUTFLANK_NO_SCORE)
            continue;
        text_printf(text, "  %s scores %+d%s", outflank_move_name(move), fault->move_scores[move],
                    move == OUTFLANK_PASS ? "" : " and flips");
        add_square_names(text, outflank_flips(&trial->position, move));
        text_add(text, "\n");
    }
}

static void add_times(Text *text, double ours, double theirs) {
    text_printf(text, " %12.4f %12.4f %9.2f", ours, theirs, ours > 0 ? theirs / ours : 0);
}

static void add_row(Run *run, const Item *item, const Trial *trial, double our_seconds) {
    if (run->right == 0)
        text_printf(&run->text, "%s%7s %7s %5s %7s %12s %12s %9s%s\n", style(DIM), "#", "empties",
                    "score", "program", "Outflank, s", "program, s", "ratio", style(PLAIN));
    text_printf(&run->text, "%7" PRIu64 " %7d %+5d %s%7s%s", item->index,
                outflank_empties(&trial->position), trial->score,
                style(trial->answered == trial->score ? PLAIN : RED),
                answer_label(trial->answered).text, style(PLAIN));
    add_times(&run->text, our_seconds, run->program.seconds);
    text_add(&run->text, "\n");
}

static void begin_json(Run *run, const Item *item, const outflank_result *ours,
                       const Trial *answer) {
    Text *json = &run->text;
    json_begin_item(json, item);
    json_record_names(json, &item->record);
    json_position(json, &item->record.position);
    json_int(json, "empties", outflank_empties(&item->record.position));
    json_bounds(json, ours->lower, ours->upper);
    json_unsigned(json, "nodes", ours->nodes);
    json_double(json, "seconds", ours->seconds);
    if (answer) {
        json_double(json, "program_score", answer->answered);
        json_double(json, "program_seconds", run->program.seconds);
    }
    json_bool(json, "ok", answer && answer->answered == answer->score);
}

static void follow_up(Run *run, Trial wrong) {
    note_exit(EXIT_DISAGREED);
    if (!shared.json)
        output_text(&run->text);
    WrongScore fault;
    if (descend(run->solver, &run->program, wrong, &fault))
        (shared.json ? add_fault_json : add_fault_text)(&run->text, &fault);
}

/* Whether to go on. A fault ends the test: the same bug would fill the screen. */
static bool try_item(Run *run, const Item *item) {
    outflank_result ours;
    if (!solve_exactly(run->solver, &item->record.position, OUTFLANK_NO_PV, &ours))
        return false;
    if (item->record.flags & OUTFLANK_RECORD_SCORE && item->record.score != ours.lower) {
        note_exit(EXIT_DISAGREED);
        report_item(item, "the score is %+d, but the input says %+d", ours.lower,
                    item->record.score);
    }
    Trial trial = {.position = item->record.position, .score = ours.lower, .nodes = ours.nodes};
    bool answered = ask_score(&run->program, &trial);
    bool right = answered && trial.answered == trial.score;
    if (shared.json)
        begin_json(run, item, &ours, answered ? &trial : NULL);
    else if (answered)
        add_row(run, item, &trial, ours.seconds);
    run->right += right;
    run->our_seconds += ours.seconds;
    run->program_seconds += run->program.seconds;
    if (answered && !right)
        follow_up(run, trial);
    report_trouble(&run->text, &run->program);
    if (shared.json)
        json_end_line(&run->text);
    return output_text(&run->text) && right;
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
                style(GREEN), style(PLAIN), grouped(run->right).text, run->right == 1 ? "" : "s");
    output_text(&run->text);
}

void solve_against(Arguments operands) {
    Input *input = input_open(operands, INPUT_POSITIONS);
    Run run = {.solver = input ? open_solver(&shared.config) : NULL};
    if (run.solver && program_start(&run.program, settings.command, settings.timeout)) {
        try_all(&run, input);
        program_stop(&run.program);
    }
    text_free(&run.text);
    close_solver(run.solver);
    input_close(input);
}
