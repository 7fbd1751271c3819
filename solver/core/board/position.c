/* The functions of outflank/rules.h. */
#include "board/moves.h"

static bool is_valid(const outflank_position *position) {
    return outflank_check_position(position) == OUTFLANK_OK;
}

outflank_position outflank_start_position(void) {
    return (outflank_position){bit(28) | bit(35), bit(27) | bit(36), OUTFLANK_BLACK};
}

outflank_status outflank_check_position(const outflank_position *position) {
    if (!position)
        return OUTFLANK_ERROR_ARGUMENT;
    bool has_side = position->side == OUTFLANK_BLACK || position->side == OUTFLANK_WHITE;
    return has_side && !(position->black & position->white) ? OUTFLANK_OK : OUTFLANK_ERROR_POSITION;
}

uint64_t outflank_legal_moves(const outflank_position *position) {
    return is_valid(position) ? board_moves(board_of(position)) : 0;
}

uint64_t outflank_flips(const outflank_position *position, int move) {
    if (!is_valid(position) || move < 0 || move >= 64)
        return 0;
    Board board = board_of(position);
    return board_empty_squares(board) & bit(move) ? board_flips(board, move) : 0;
}

bool outflank_game_over(const outflank_position *position) {
    return is_valid(position) && board_game_over(board_of(position));
}

int outflank_final_score(const outflank_position *position) {
    return is_valid(position) ? board_final_score(board_of(position)) : 0;
}

int outflank_empties(const outflank_position *position) {
    return is_valid(position) ? board_empties(board_of(position)) : 0;
}

outflank_status outflank_play(outflank_position *position, int move) {
    if (!is_valid(position))
        return outflank_check_position(position);
    Board board = board_of(position);
    if (move == PASS) {
        if (board_moves(board) || board_game_over(board))
            return OUTFLANK_ERROR_MOVE;
        board = board_after_pass(board);
    } else {
        Bits flips = outflank_flips(position, move);
        if (!flips)
            return OUTFLANK_ERROR_MOVE;
        board = board_after_move(board, move, flips);
    }
    *position = position_of(board, !position->side);
    return OUTFLANK_OK;
}

#define ROW_NAMES(row) "a" row, "b" row, "c" row, "d" row, "e" row, "f" row, "g" row, "h" row

const char *outflank_move_name(int move) {
    static const char names[PASS + 1][5] = {ROW_NAMES("1"), ROW_NAMES("2"), ROW_NAMES("3"),
                                            ROW_NAMES("4"), ROW_NAMES("5"), ROW_NAMES("6"),
                                            ROW_NAMES("7"), ROW_NAMES("8"), "pass"};
    return move >= 0 && move <= PASS ? names[move] : NULL;
}

outflank_status outflank_position_text(const outflank_position *position, char *text) {
    if (!text)
        return OUTFLANK_ERROR_ARGUMENT;
    if (!is_valid(position))
        return outflank_check_position(position);
    for (int square = 0; square < 64; square++)
        text[square] = "-XO"[(position->black >> square & 1) + 2 * (position->white >> square & 1)];
    text[64] = ' ';
    text[65] = "XO"[position->side];
    text[66] = '\0';
    return OUTFLANK_OK;
}
