#include <stdlib.h>

#include "show/picture.h"

#define FELT "\033[42m"

void add_turn(Text *text, const outflank_position *position) {
    text_printf(text, "%s to move", colour_name(position->side));
    if (outflank_legal_moves(position))
        return;
    int lead = black_lead(position, outflank_final_score(position));
    if (!outflank_game_over(position))
        text_add(text, ", and must pass");
    else if (lead == 0)
        text_add(text, ", but the game is over: a draw");
    else
        text_printf(text, ", but the game is over: %s wins by %d", colour_name(lead < 0),
                    abs(lead));
}

static void add_square(Text *text, const Picture *picture, uint64_t legal, int square) {
    const char *letters = has_square(picture->flips, square) ? "xo" : "XO";
    const char *colour = "\033[0;32;2m";
    char mark = '-';
    if (has_square(picture->position.black, square)) {
        colour = "\033[0;38;5;16;1m";
        mark = letters[0];
    } else if (has_square(picture->position.white, square)) {
        colour = "\033[0;97;1m";
        mark = letters[1];
    } else if (has_square(legal, square)) {
        colour = "\033[0;93;1m";
        mark = '.';
    }
    bool is_last = square == picture->last_move;
    if (use_colour())
        text_printf(text, "%s" FELT, colour);
    text_printf(text, "%c%c%c", is_last ? '[' : ' ', mark, is_last ? ']' : ' ');
}

static void add_margin(Text *text, const Picture *picture, uint64_t legal, int row) {
    const outflank_position *position = &picture->position;
    if (row == 0) {
        text_printf(text, "   Black (X) %2d", count_squares(position->black));
    } else if (row == 1) {
        text_printf(text, "   White (O) %2d", count_squares(position->white));
    } else if (row == 2) {
        text_printf(text, "   Empty     %2d", outflank_empties(position));
    } else if (row == 4) {
        text_printf(text, "   %s", style(BOLD));
        add_turn(text, position);
        text_add(text, style(PLAIN));
    } else if (row == 5 && legal) {
        text_add(text, "   Legal moves (.):");
        add_square_names(text, legal);
    } else if (row == 7 && picture->last_move != OUTFLANK_NO_MOVE) {
        text_printf(text, "   Last move [%s] flipped", outflank_move_name(picture->last_move));
        add_square_names(text, picture->flips);
    }
}

void add_diagram(Text *text, const Picture *picture) {
    uint64_t legal = outflank_legal_moves(&picture->position);
    text_add(text, "   a  b  c  d  e  f  g  h\n");
    for (int row = 0; row < 8; row++) {
        text_printf(text, "%d ", row + 1);
        for (int square = 8 * row; square < 8 * row + 8; square++)
            add_square(text, picture, legal, square);
        text_printf(text, "%s %d", style(PLAIN), row + 1);
        add_margin(text, picture, legal, row);
        text_add(text, "\n");
    }
}
