/* `outflank show`: a position with its legal moves, or a game move by move. */
#include "show/picture.h"

static struct {
    const char *svg_path;
    bool every_board;
} settings;

static const Option show_options[] = {
    TEXT_OPTION("svg", "FILE", &settings.svg_path, "Also draw the position in this file"),
    FLAG_OPTION("every-board", &settings.every_board, "Draw a game's board after each move"),
    END_OF_OPTIONS};

static Picture first_picture(const outflank_record *record) {
    return (Picture){record->start, OUTFLANK_NO_MOVE, 0};
}

/* A pass leaves the last move marked. */
static void play(Picture *picture, int move) {
    if (move != OUTFLANK_PASS) {
        picture->last_move = move;
        picture->flips = outflank_flips(&picture->position, move);
    }
    outflank_play(&picture->position, move);
}

static json_t *encode_state(const outflank_position *position) {
    uint64_t legal = outflank_legal_moves(position);
    bool over = outflank_game_over(position);
    return with_members(encode_position(position),
                        json_pack("{si si so sb}", "black", count_squares(position->black), "white",
                                  count_squares(position->white), "legal",
                                  legal || over ? encode_squares(legal) : json_pack("[s]", "pass"),
                                  "over", over));
}

static json_t *encode_plies(const outflank_record *record) {
    outflank_position position = record->start;
    json_t *plies = json_array();
    for (int ply = 0; ply < record->ply_count; ply++) {
        int move = record->plies[ply];
        plies = with_element(plies, json_pack("{so ss so}", "move", encode_move(move), "side",
                                              side_letter(position.side), "flips",
                                              encode_squares(outflank_flips(&position, move))));
        outflank_play(&position, move);
    }
    return plies;
}

static json_t *encode_shown(const Item *item) {
    const outflank_record *record = &item->record;
    json_t *object = item->kind == ITEM_GOOD
                         ? encode_state(&record->position)
                         : json_pack("{so}", "error", encode_text(record->error));
    object = with_members(object, encode_record_names(record));
    if (record->flags & OUTFLANK_RECORD_GAME)
        object = with_member(object, "plies", encode_plies(record));
    return object;
}

/* Passes have no number, so that the numbers are those of a score sheet. */
static void add_ply(Text *text, const outflank_record *record, const Picture *after, int move) {
    const outflank_position *position = &after->position;
    const char *mover = colour_name(!position->side);
    if (move == OUTFLANK_PASS) {
        text_printf(text, "     %s passes\n", mover);
        return;
    }
    text_printf(text, "%3d. %s %s  %2d-%-2d  flips",
                outflank_empties(&record->start) - outflank_empties(position), mover,
                outflank_move_name(move), count_squares(position->black),
                count_squares(position->white));
    add_square_names(text, after->flips);
    text_add(text, "\n");
}

static void add_readable(Text *text, const Item *item) {
    const outflank_record *record = &item->record;
    Text title = {0};
    add_record_title(&title, record);
    if (item->index > 1)
        text_add(text, "\n");
    if (title.length > 0)
        text_printf(text, "%s# %s%s\n", style(BOLD), title.bytes, style(PLAIN));
    text_free(&title);

    Picture picture = first_picture(record);
    for (int ply = 0; ply < record->ply_count; ply++) {
        if (settings.every_board) {
            add_diagram(text, &picture);
            text_add(text, "\n");
        }
        play(&picture, record->plies[ply]);
        add_ply(text, record, &picture, record->plies[ply]);
    }
    if (record->ply_count > 0 && !settings.every_board)
        text_add(text, "\n");
    add_diagram(text, &picture);
}

/* A game with an illegal move is shown up to that move. */
static void show_item(Text *text, const Item *item) {
    bool is_cut_short = item->kind == ITEM_BAD && item->status == OUTFLANK_ERROR_MOVE &&
                        item->problem_number <= MAX_MESSAGES;
    if (item->kind != ITEM_GOOD && !is_cut_short) {
        print_problem(item);
        return;
    }
    if (shared.json)
        text_add_item_json(text, item, encode_shown(item));
    else
        add_readable(text, item);
    output_text(text);
    if (is_cut_short) {
        note_exit(EXIT_BAD_INPUT);
        report_item(item, "%s", item->record.error);
    }
}

static void save_svg(const outflank_record *record) {
    Picture picture = first_picture(record);
    for (int ply = 0; ply < record->ply_count; ply++)
        play(&picture, record->plies[ply]);
    Text svg = {0};
    add_svg(&svg, &picture);
    save_file(settings.svg_path, svg.bytes, svg.length);
    text_free(&svg);
}

static void show_with_svg(Text *text, Input *input) {
    Item item;
    Item second;
    if (!input_next(input, &item)) {
        if (!interrupted())
            fail(EXIT_BAD_INPUT, "--svg draws one position, but the input has none");
    } else if (input_next(input, &second)) {
        fail(EXIT_BAD_INPUT, "--svg draws one position, but the input has more");
    } else {
        show_item(text, &item);
        if (item.kind == ITEM_GOOD)
            save_svg(&item.record);
    }
}

static void run_show(Arguments operands) {
    if (!options_exclude("every-board", "json") ||
        !check_output("--svg", settings.svg_path, operands))
        return;
    Input *input = input_open(operands, INPUT_POSITIONS);
    Text text = {0};
    if (input && settings.svg_path)
        show_with_svg(&text, input);
    else
        for (Item item; input && input_next(input, &item);)
            show_item(&text, &item);
    text_free(&text);
    input_close(input);
}

const Command show_command = {
    .name = "show",
    .operands = "INPUT...",
    .summary = "Draw a position with its legal moves, or replay a game",
    .details = "X is black, O is white, and a dot is a legal move. The last move is in brackets,\n"
               "and the discs that it flipped are in lower case.",
    .options = {show_options, empties_options, input_options},
    .run = run_show,
};
