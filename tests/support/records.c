#include "support/records.h"

#include <string.h>

#include "board/reference.h"
#include "support/boards.h"
#include "support/testing.h"

outflank_record good_record(const char *text) {
    outflank_record record = {.size = sizeof record};
    if (outflank_parse(text, NULL, &record) != OUTFLANK_OK)
        fail_msg("%s\nis refused: %s", text, record.error);
    return record;
}

void assert_refused(const char *text, outflank_status status, const char *cause) {
    outflank_record record = {.size = sizeof record};
    outflank_status given = outflank_parse(text, NULL, &record);
    if (given != status || !strstr(record.error, cause))
        fail_msg("%.200s\ngives status %d, '%s', not %d, '%s'", text, given, record.error, status,
                 cause);
}

void assert_position(const outflank_position *position, const char *expected) {
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    assert_int_equal(outflank_position_text(position, text), OUTFLANK_OK);
    assert_string_equal(text, expected);
}

void assert_same_game(const outflank_record *a, const outflank_record *b) {
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&b->start, text);
    assert_position(&a->start, text);
    outflank_position_text(&b->position, text);
    assert_position(&a->position, text);
    assert_int_equal(a->ply_count, b->ply_count);
    assert_memory_equal(a->plies, b->plies, a->ply_count);
}

outflank_record random_game(Random *random, outflank_position start, int most_plies) {
    outflank_record game = {
        .size = sizeof game, .flags = OUTFLANK_RECORD_GAME, .start = start, .position = start};
    while (game.ply_count < most_plies) {
        Board board = board_of(&game.position);
        if (reference_game_over(board))
            break;
        Bits moves = reference_moves(board);
        int move = moves ? random_square(random, moves) : PASS;
        game.plies[game.ply_count++] = (uint8_t)move;
        game.position = position_of(reference_play(board, move), !game.position.side);
    }
    return game;
}
