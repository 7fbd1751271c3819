#include "against/trail.h"

void json_trail(Text *json, const Trail *trail, const outflank_position *end) {
    json_begin_object(json, "origin");
    json_position(json, &trail->origin);
    json_end_object(json);
    json_begin_array(json, "path");
    for (int i = 0; i < trail->length; i++)
        json_move(json, NULL, trail->moves[i]);
    json_end_array(json);
    json_begin_object(json, "flips");
    for (int move = 0; move < 64; move++)
        if (outflank_flips(end, move))
            json_squares(json, outflank_move_name(move), outflank_flips(end, move));
    json_end_object(json);
}

static void add_diagram(Text *text, const outflank_position *position) {
    char squares[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, squares);
    uint64_t moves = outflank_legal_moves(position);
    text_add(text, "  a b c d e f g h");
    for (int square = 0; square < 64; square++) {
        if (square % 8 == 0)
            text_printf(text, "\n%d", square / 8 + 1);
        text_printf(text, " %c", has_square(moves, square) ? '*' : squares[square]);
    }
    text_printf(text, "   %c to move, * legal\n", squares[65]);
}

static void add_position_line(Text *text, const char *label, const outflank_position *position) {
    char line[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, line);
    text_printf(text, "%-10s%s\n", label, line);
}

void add_trail(Text *text, const Trail *trail, const outflank_position *end) {
    add_diagram(text, end);
    text_add(text, "\n");
    add_position_line(text, "Position", end);
    if (trail->length > 0) {
        add_position_line(text, "From", &trail->origin);
        text_add(text, "By       ");
        for (int i = 0; i < trail->length; i++)
            text_printf(text, " %s", outflank_move_name(trail->moves[i]));
        text_add(text, "\n");
    }
}
