/* `outflank convert`: positions and games in another format. */
#include "frame/frame.h"

enum { NOT_CHOSEN = -1 };

static int target = NOT_CHOSEN;

/* The formats are in the order of outflank_format, from OUTFLANK_FORMAT_OBF. */
static const Option convert_options[] = {
    CHOICE_OPTION("to", "obf|fen|moves|ggf|pgn|sgf", &target, "The format to write"),
    END_OF_OPTIONS};

static void convert_item(Text *text, const Item *item, outflank_format format) {
    char converted[OUTFLANK_RECORD_TEXT_SIZE];
    if (!succeeded(outflank_record_text(&item->record, format, converted), "write a record"))
        return;
    if (shared.json) {
        json_begin_item(text, item);
        json_text(text, "text", converted);
        json_end_line(text);
    } else {
        text_add(text, converted);
    }
    output_text(text);
}

static void run_convert(Arguments operands) {
    if (target == NOT_CHOSEN) {
        fail(EXIT_BAD_INPUT, "convert needs --to %s", convert_options[0].value_name);
        return;
    }
    outflank_format format = (outflank_format)(OUTFLANK_FORMAT_OBF + target);
    bool holds_games = format != OUTFLANK_FORMAT_OBF && format != OUTFLANK_FORMAT_FEN;
    bool as_written = holds_games && chosen_empties() == OUTFLANK_LAST_POSITION;
    Input *input = input_open(operands, as_written ? INPUT_RECORDS : INPUT_POSITIONS);
    Text text = {0};
    for (Item item; input && input_next(input, &item);) {
        if (item.kind == ITEM_GOOD)
            convert_item(&text, &item, format);
        else
            print_problem(&item);
    }
    text_free(&text);
    input_close(input);
}

const Command convert_command = {
    .name = "convert",
    .operands = "INPUT... --to FORMAT",
    .summary = "Rewrite positions or games in another format",
    .details = "obf and fen hold positions: a game gives its last one, or that of --empties.\n"
               "moves, ggf, pgn and sgf hold games. The result goes to standard output.",
    .options = {convert_options, empties_options, input_options},
    .run = run_convert,
};
