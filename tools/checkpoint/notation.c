#include "checkpoint/notation.h"

#include <string.h>

#include "frame/option.h"

BoardText spelt_board(Board board) {
    BoardText written;
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    outflank_position_text(&position, written.text);
    written.text[64] = '\0';
    return written;
}

bool stored_board(const char *text, Board *board) {
    if (strspn(text, "XO-") != 64 || text[64])
        return false;
    *board = (Board){0};
    for (int square = 0; square < 64; square++) {
        board->own |= text[square] == 'X' ? bit(square) : 0;
        board->other |= text[square] == 'O' ? bit(square) : 0;
    }
    return true;
}

const char *spelt_move(int move) {
    return move == NO_MOVE ? "-" : outflank_move_name(move);
}

bool stored_move(const char **text, Board board, int *move) {
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    *text += **text == ' ';
    for (*move = 0; *move <= NO_MOVE; ++*move) {
        size_t length = strlen(spelt_move(*move));
        if (strncmp(*text, spelt_move(*move), length) == 0) {
            *text += length;
            return *move == NO_MOVE || outflank_play(&position, *move) == OUTFLANK_OK;
        }
    }
    return false;
}

bool make_bounds(int64_t lower, int64_t upper, int move, Bounds *bounds) {
    *bounds = (Bounds){(int8_t)lower, (int8_t)upper, (uint8_t)move};
    return -MAX_SCORE <= lower && lower <= upper && upper <= MAX_SCORE && (lower | upper) % 2 == 0;
}

void add_bounds_text(Text *text, Bounds bounds) {
    text_printf(text, "%s%s:%d:%d", text->length > 0 ? " " : "", spelt_move(bounds.move),
                bounds.lower, bounds.upper);
}

static bool stored_score(const char **text, int64_t *score) {
    *text = **text == ':' ? scan_integer(*text + 1, -MAX_SCORE, MAX_SCORE, score) : NULL;
    return *text != NULL;
}

bool stored_bounds(const char **text, Board board, Bounds *bounds) {
    int move;
    int64_t lower;
    int64_t upper;
    return stored_move(text, board, &move) && stored_score(text, &lower) &&
           stored_score(text, &upper) && make_bounds(lower, upper, move, bounds);
}
