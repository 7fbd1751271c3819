/* `outflank convert`: positions and games in another format. */
#include "frame/frame.h"

enum { NOT_CHOSEN = -1 };

static int target = NOT_CHOSEN;
static int symmetry = OUTFLANK_IDENTITY;

static const outflank_format targets[] = {
    OUTFLANK_FORMAT_OBF, OUTFLANK_FORMAT_FEN, OUTFLANK_FORMAT_MOVES, OUTFLANK_FORMAT_GGF,
    OUTFLANK_FORMAT_PGN, OUTFLANK_FORMAT_SGF, OUTFLANK_FORMAT_HEX,   OUTFLANK_FORMAT_HEX_MSB};

/* The symmetries are in the order of outflank_symmetry. */
static const Option convert_options[] = {
    CHOICE_OPTION("to", "obf|fen|moves|ggf|pgn|sgf|hex|hex-msb", &target, "The format to write"),
    CHOICE_OPTION(
        "transform",
        "identity|flip-horizontal|flip-vertical|rotate-180|transpose|rotate-270|rotate-90|"
        "anti-transpose|canonical",
        &symmetry, "Turn each record; flip-vertical exchanges rows 1 and 8"),
    END_OF_OPTIONS};

static bool holds_games(outflank_format format) {
    return format >= OUTFLANK_FORMAT_MOVES && format <= OUTFLANK_FORMAT_SGF;
}

static void convert_item(Text *text, Item *item, outflank_format format) {
    char converted[OUTFLANK_RECORD_TEXT_SIZE];
    if (!holds_games(format)) /* its canonical form is that of the position */
        item->record.flags &= ~(uint32_t)OUTFLANK_RECORD_GAME;
    outflank_record_transform(&item->record, (outflank_symmetry)symmetry);
    if (!succeeded(outflank_record_text(&item->record, format, converted), "write a record"))
        return;
    if (shared.json)
        text_add_item_json(text, item, json_pack("{so}", "text", encode_text(converted)));
    else
        text_add(text, converted);
    output_text(text);
}

static void run_convert(Arguments operands) {
    if (target == NOT_CHOSEN) {
        fail(EXIT_BAD_INPUT, "convert needs --to %s", convert_options[0].value_name);
        return;
    }
    outflank_format format = targets[target];
    bool as_written = holds_games(format) && chosen_empties() == OUTFLANK_LAST_POSITION;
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
    .details = "obf, fen and hex hold positions: a game gives its last, or that of --empties.\n"
               "moves, ggf, pgn and sgf hold games. The result goes to standard output.",
    .options = {convert_options, empties_options, input_options},
    .run = run_convert,
};
