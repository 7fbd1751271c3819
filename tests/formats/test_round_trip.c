#include "support/testing.h"

#include <string.h>

#include "board/reference.h"
#include "support/boards.h"
#include "support/records.h"

static const outflank_format game_formats[] = {OUTFLANK_FORMAT_MOVES, OUTFLANK_FORMAT_GGF,
                                               OUTFLANK_FORMAT_PGN, OUTFLANK_FORMAT_SGF};

static outflank_position any_position(Random *random) {
    return position_of(scattered_board(random, random_below(random, 65)), random_below(random, 2));
}

static outflank_record any_game(Random *random) {
    outflank_position start =
        random_below(random, 2) ? any_position(random) : outflank_start_position();
    return random_game(random, start, random_below(random, 90));
}

static void fill_name(Random *random, char *name, bool with_brackets) {
    static const char *const pieces[] = {"\"",       ";", "%", "#", "(;", ")", "f5",  " X",
                                         "\xc3\xa9", "{", ",", "-", "\\", "]", "\"]", "[A \""};
    char *end = stpcpy(name, "N");
    for (int count = random_below(random, 12); count > 0; count--)
        end = stpcpy(end, pieces[random_below(random, COUNT_OF(pieces) - (with_brackets ? 0 : 4))]);
}

static outflank_record written_and_read(const outflank_record *record, outflank_format format) {
    char text[OUTFLANK_RECORD_TEXT_SIZE];
    assert_int_equal(outflank_record_text(record, format, text), OUTFLANK_OK);
    return good_record(text);
}

TEST(positions_come_back_with_their_answers) {
    Random random = {1};
    for (int i = 0; i < 400; i++) {
        outflank_record record = random_game(&random, any_position(&random), 0);
        record.flags = 0;
        fill_name(&random, record.name, true);
        outflank_record back = written_and_read(&record, OUTFLANK_FORMAT_FEN);
        assert_same_game(&back, &record);
        assert_string_equal(back.name, record.name);

        record.flags = OUTFLANK_RECORD_SCORE;
        int score = record.score = random_below(&random, 129) - 64;
        for (Bits moves = reference_moves(board_of(&record.position)); moves && i % 2;) {
            record.known[record.known_count++] =
                (outflank_known_move){(uint8_t)take_bit(&moves), (int8_t)score};
            score = max_int(-64, score - random_below(&random, 3));
        }
        back = written_and_read(&record, OUTFLANK_FORMAT_OBF);
        assert_same_game(&back, &record);
        assert_int_equal(back.flags, record.flags);
        assert_int_equal(back.score, record.score);
        assert_memory_equal(back.known, record.known, sizeof record.known);
        assert_string_equal(back.name, record.name);
    }
}

TEST(games_come_back_with_their_names_and_result) {
    Random random = {2};
    for (int i = 0; i < 800; i++) {
        outflank_format format = game_formats[i % COUNT_OF(game_formats)];
        outflank_record game = any_game(&random);
        char *const names[] = {game.name, game.black_name, game.white_name, game.event, game.date};
        for (size_t n = 0; n < COUNT_OF(names); n++)
            if (n == 0 ? format != OUTFLANK_FORMAT_GGF : format != OUTFLANK_FORMAT_MOVES)
                fill_name(&random, names[n], format != OUTFLANK_FORMAT_GGF);
        if (format != OUTFLANK_FORMAT_MOVES && !outflank_game_over(&game.position)) {
            game.flags |= OUTFLANK_RECORD_RESULT;
            game.result = random_below(&random, 129) - 64;
        }
        outflank_record back = written_and_read(&game, format);
        assert_same_game(&back, &game);
        assert_string_equal(back.name, game.name);
        assert_string_equal(back.black_name, game.black_name);
        assert_string_equal(back.white_name, game.white_name);
        assert_string_equal(back.event, game.event);
        assert_string_equal(back.date, game.date);
        if (game.flags & OUTFLANK_RECORD_RESULT)
            assert_int_equal(back.result, game.result);
    }
}

TEST(a_comment_does_not_choose_the_format) {
    static const char *const names[] = {
        "B[f5]W[d6]",      "{\"board\":", FFO_40, "Black to move", "8/8/8/3pP3/3Pp3/8/8/8 b",
        "- - - - - - - -", "f5d6"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (outflank_format format = OUTFLANK_FORMAT_OBF; format <= OUTFLANK_FORMAT_MOVES;
             format++) {
            outflank_record record = good_record("f5");
            memcpy(record.name, names[i], strlen(names[i]) + 1);
            assert_int_equal(written_and_read(&record, format).format, format);
        }
}

TEST(the_longest_names_fit_beside_a_long_game) {
    Random random = {4};
    outflank_record game = random_game(&random, outflank_start_position(), OUTFLANK_MAX_PLIES);
    char *const names[] = {game.name, game.black_name, game.white_name, game.event, game.date};
    for (size_t n = 0; n < COUNT_OF(names); n++)
        memset(names[n], '\\', OUTFLANK_NAME_SIZE - 1);
    for (size_t i = 0; i < COUNT_OF(game_formats); i++) {
        char text[OUTFLANK_RECORD_TEXT_SIZE];
        assert_int_equal(outflank_record_text(&game, game_formats[i], text), OUTFLANK_OK);
        assert_true(strlen(text) < OUTFLANK_RECORD_TEXT_SIZE / 2); /* no game is twice as long */
    }
    assert_string_equal(written_and_read(&game, OUTFLANK_FORMAT_PGN).event, game.event);
}

TEST(a_record_that_cannot_be_written_is_refused) {
    char text[OUTFLANK_RECORD_TEXT_SIZE];
    outflank_record game = good_record("f5d6");
    assert_int_equal(outflank_record_text(&game, OUTFLANK_FORMAT_WTHOR, text),
                     OUTFLANK_ERROR_UNSUPPORTED);
    game.plies[1] = 0;
    assert_int_equal(outflank_record_text(&game, OUTFLANK_FORMAT_PGN, text), OUTFLANK_ERROR_MOVE);
    game.ply_count = OUTFLANK_MAX_PLIES + 1;
    assert_int_equal(outflank_record_text(&game, OUTFLANK_FORMAT_PGN, text),
                     OUTFLANK_ERROR_ARGUMENT);
}

static size_t damage(Random *random, char *text) {
    static const char characters[] = "XO-0189afhp[]();{}\"\\/:%# \n\r\0\xe2";
    size_t length = strlen(text);
    for (int count = 1 + random_below(random, 3); count > 0 && length > 1; count--) {
        size_t at = random_below(random, (int)length);
        int kind = random_below(random, 8);
        if (kind == 0)
            length = at + 1;
        else if (kind < 3)
            memmove(text + at, text + at + 1, length-- - at);
        else
            text[at] = characters[random_below(random, sizeof characters - 1)];
    }
    return length;
}

/* Under the sanitizers this is also a small fuzzer. */
TEST(damaged_text_gives_a_message_or_a_legal_record) {
    Random random = {3};
    for (int i = 0; i < 2400; i++) {
        char text[OUTFLANK_RECORD_TEXT_SIZE];
        outflank_record record = any_game(&random);
        outflank_record_text(&record, (outflank_format)(OUTFLANK_FORMAT_OBF + i % 6), text);
        outflank_reader_options options = {.size = sizeof options,
                                           .format = i % 5 ? 0 : random_below(&random, 11)};
        outflank_reader *reader;
        outflank_reader_open_memory(text, damage(&random, text), &options, &reader);
        for (outflank_status status;
             (status = outflank_reader_next(reader, &record)) != OUTFLANK_END;) {
            assert_int_equal(status == OUTFLANK_OK, record.error[0] == '\0');
            if (status != OUTFLANK_OK)
                continue;
            outflank_record back = written_and_read(&record, OUTFLANK_FORMAT_SGF);
            assert_same_game(&back, &record);
        }
        outflank_reader_close(reader);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_come_back_with_their_answers),
        cmocka_unit_test(games_come_back_with_their_names_and_result),
        cmocka_unit_test(a_comment_does_not_choose_the_format),
        cmocka_unit_test(the_longest_names_fit_beside_a_long_game),
        cmocka_unit_test(a_record_that_cannot_be_written_is_refused),
        cmocka_unit_test(damaged_text_gives_a_message_or_a_legal_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
