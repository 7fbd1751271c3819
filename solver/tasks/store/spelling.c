#include "tasks/store/spelling.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board/moves.h"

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
    for (*move = NO_MOVE; *move >= 0; --*move) {
        const char *name = spelt_move(*move);
        if (**text == name[0] && strncmp(*text, name, strlen(name)) == 0) {
            *text += strlen(name);
            return *move == NO_MOVE || outflank_play(&position, *move) == OUTFLANK_OK;
        }
    }
    return false;
}

bool make_bounds(Board board, int64_t lower, int64_t upper, int move, Bounds *bounds) {
    *bounds = (Bounds){.lower = (int8_t)lower, .upper = (int8_t)upper, .move = (uint8_t)move};
    return is_score(lower) && is_score(upper) && lower <= upper &&
           (!board_game_over(board) ||
            (lower <= board_final_score(board) && board_final_score(board) <= upper));
}

bool stored_proof(const Cell *cells, Board board, Bounds *bounds) {
    int move;
    const char *text = cells[2].text;
    return stored_move(&text, board, &move) && !*text &&
           make_bounds(board, cells[0].number, cells[1].number, move, bounds);
}

bool stored_knowledge(const Cell *proof, Cell guesses, Cell divided_from, Board board,
                      Knowledge *known) {
    Bounds proven;
    if (!stored_proof(proof, board, &proven) || divided_from.number < 0 ||
        divided_from.number > LEVELS)
        return false;
    *known = knowledge_of(proven);
    known->divided_from = (uint8_t)divided_from.number;
    const char *text = guesses.text;
    for (int level = 0; level < PROOF_LEVEL && guesses.text[0]; level++)
        if (!stored_bounds(&text, board, &known->at[level]))
            return false;
    return true;
}

Cell spelt_seconds(double seconds) {
    return NUMBER(llround(seconds * 1e6));
}

double stored_seconds(Cell microseconds) {
    return (double)microseconds.number / 1e6;
}

void list_move(List *list, int move) {
    list->length += snprintf(list->text + list->length, sizeof list->text - list->length, "%s%s",
                             list->length > 0 ? " " : "", spelt_move(move));
}

void list_bounds(List *list, Bounds bounds) {
    list_move(list, bounds.move);
    list->length += snprintf(list->text + list->length, sizeof list->text - list->length, ":%d:%d",
                             bounds.lower, bounds.upper);
}

static bool stored_score(const char **text, int64_t *score) {
    if (**text != ':')
        return false;
    const char *digits = *text + 1;
    char *end;
    *score = strtoll(digits, &end, 10);
    *text = end;
    return end > digits;
}

bool stored_bounds(const char **text, Board board, Bounds *bounds) {
    int move;
    int64_t lower;
    int64_t upper;
    return stored_move(text, board, &move) && stored_score(text, &lower) &&
           stored_score(text, &upper) && make_bounds(board, lower, upper, move, bounds);
}
