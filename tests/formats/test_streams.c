#include "support/testing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "support/records.h"

/* Gives its text a few bytes at a time. Past the end it fails, where a pipe would wait. */
typedef struct Trickle {
    const char *text;
    size_t length;
    size_t step;
} Trickle;

static ptrdiff_t read_trickle(void *user, void *buffer, size_t capacity) {
    Trickle *trickle = user;
    size_t count = trickle->length < trickle->step ? trickle->length : trickle->step;
    assert_true(count <= capacity);
    memcpy(buffer, trickle->text, count);
    trickle->text += count;
    trickle->length -= count;
    errno = EPIPE;
    return count ? (ptrdiff_t)count : -1;
}

static outflank_reader *open_trickle(Trickle *trickle) {
    outflank_reader *reader;
    assert_int_equal(outflank_reader_open(read_trickle, trickle, NULL, &reader), OUTFLANK_OK);
    return reader;
}

static outflank_record expect(outflank_reader *reader, outflank_status status, int line) {
    outflank_record record = {.size = sizeof record};
    outflank_status given = outflank_reader_next(reader, &record);
    if (given != status)
        fail_msg("line %d: status %d, not %d: %s", line, given, status, record.error);
    if (line)
        assert_int_equal(record.line, line);
    return record;
}

TEST(a_line_is_answered_without_reading_on) {
    static const char *const lines[] = {"f5d9\n",
                                        "{broken\r\n",
                                        "XO-XO-XO-XO X\n",
                                        (START " X\r"),
                                        "f5\n",
                                        "1. f5 d6 2. c3\n",
                                        "f5d6c3d3c6f4f3g5h6g4e3b7c5g3d7b2h3c7b3f2e1d8f6f1\n",
                                        "1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 5. c5\r\n",
                                        "(;GM[2])\n",
                                        ("{\"board\":\"" START " X\"}\n"),
                                        "[A \"\"] f5 *\n"};
    for (size_t first = 0; first < COUNT_OF(lines); first++) {
        Trickle trickle = {.step = 1 + first % 2 * 999};
        outflank_reader *reader = open_trickle(&trickle);
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            size_t chosen = (first + i) % COUNT_OF(lines);
            char text[100] = "\n"; /* the line feed that the last line may have left */
            size_t left = trickle.length;
            trickle.length = (size_t)(stpcpy(text + left, lines[chosen]) - text);
            trickle.text = text;
            expect(reader, chosen < 3 ? OUTFLANK_ERROR_SYNTAX : OUTFLANK_OK, (int)i + 1);
        }
        outflank_reader_close(reader);
    }
}

TEST(a_failed_read_is_reported_once_and_gives_no_half_record) {
    Trickle trickle = {"f5\nf5d6", 7, 7};
    outflank_reader *reader = open_trickle(&trickle);
    expect(reader, OUTFLANK_OK, 1);
    expect(reader, OUTFLANK_ERROR_IO, 0);
    expect(reader, OUTFLANK_END, 0);
    outflank_reader_close(reader);
}

TEST(utf16_is_decoded_across_any_boundary) {
    static const uint16_t units[] = {0xfeff, 'f',    '5',  ' ',  'R', 0xe9, 0x6f22,
                                     0xd83d, 0xde00, '\r', '\n', 'c', '4',  '\n'};
    for (int variant = 0; variant < 6; variant++) {
        char bytes[sizeof units];
        int big_endian = variant % 2;
        for (size_t i = 0; i < COUNT_OF(units); i++) {
            bytes[2 * i + big_endian] = (char)(units[i] & 0xff);
            bytes[2 * i + !big_endian] = (char)(units[i] >> 8);
        }
        Trickle trickle = {bytes, sizeof bytes, 1 + variant / 2};
        outflank_reader *reader = open_trickle(&trickle);
        outflank_record record = expect(reader, OUTFLANK_OK, 1);
        assert_string_equal(record.name, "R\xc3\xa9\xe6\xbc\xa2\xf0\x9f\x98\x80");
        expect(reader, OUTFLANK_OK, 2);
        outflank_reader_close(reader);
    }
}

TEST(names_become_clean_utf8) {
    outflank_record game = good_record("[Black \" Ren\xe9\x1b[2J\x9b\"]\n1. f5 *");
    assert_string_equal(game.black_name, u8"Ren\ufffd [2J\ufffd");
    assert_non_null(strstr(game.note, "--encoding"));
}

TEST(reading_goes_on_after_each_kind_of_damage) {
    static const char text[] = "title\n"
                               "f5d6c\n"
                               "no title\n" START "\n" START " X\n"
                               "(;GM[Othello]PB[cut\n"
                               "1 (;GM[2];B[f5])(;GM[2];B[a1])\n"
                               "[Event \"e\"]\nBlack \"b\"]\n[White \"w\"]\n1. f5 d6\n"
                               "[Event \"e\"]\n1. f5 {open\n"
                               "[Event \"e\"]\n1. f5\n";
    enum { OK = OUTFLANK_OK, BAD = OUTFLANK_ERROR_SYNTAX, MOVE = OUTFLANK_ERROR_MOVE };
    static const int expected[][2] = {{BAD, 2},  {BAD, 3}, {BAD, 4},         {OK, 5},
                                      {BAD, 6},  {OK, 7},  {MOVE, 7},        {BAD, 8},
                                      {BAD, 12}, {OK, 14}, {OUTFLANK_END, 0}};
    outflank_reader *reader;
    outflank_reader_open_memory(text, sizeof text - 1, NULL, &reader);
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        expect(reader, (outflank_status)expected[i][0], expected[i][1]);
    outflank_reader_close(reader);
}

/* Reads `before`, many copies of `middle`, `after`, and then a good line. */
static void check_repeated(const char *before, const char *middle, size_t copies, const char *after,
                           outflank_status status, size_t records) {
    char *text = malloc(copies * strlen(middle) + 256);
    char *end = stpcpy(text, before);
    for (size_t i = 0; i < copies; i++)
        end = stpcpy(end, middle);
    end = stpcpy(stpcpy(end, after), "\nf5d6c3");
    outflank_reader *reader;
    outflank_reader_open_memory(text, (size_t)(end - text), NULL, &reader);
    for (size_t i = 0; i < records; i++)
        expect(reader, status, 1);
    assert_int_equal(expect(reader, OUTFLANK_OK, 0).ply_count, 3);
    outflank_reader_close(reader);
    free(text);
}

TEST(the_limits_hold_exactly) {
    const outflank_status limit = OUTFLANK_ERROR_LIMIT;
    check_repeated("f5", " ", OUTFLANK_MAX_LINE_BYTES - 2, "", OUTFLANK_OK, 1);
    check_repeated("f5", " ", OUTFLANK_MAX_LINE_BYTES - 1, "", limit, 1);
    check_repeated("(;C[", "c", OUTFLANK_MAX_RECORD_BYTES - 6, "])", OUTFLANK_OK, 1);
    check_repeated("(;C[", "c", OUTFLANK_MAX_RECORD_BYTES - 5, "])", limit, 1);
    check_repeated("[A \"\"] f5 {", "comment\n", OUTFLANK_MAX_RECORD_BYTES / 8, "} *", limit, 1);
    check_repeated("{\"a\":", "[", OUTFLANK_MAX_NESTING, "", limit, 1);
    check_repeated("[A \"\"] f5 ", "(", OUTFLANK_MAX_NESTING + 1, "\n[A \"\"] f5 d6 c3 *", limit,
                   1);
    check_repeated("{\"id\":\"", "i", OUTFLANK_ID_SIZE - 2, "\"}", limit, 1);
    check_repeated("", "(;GM[2]PB[a long name];B[f5])", 5000, "", OUTFLANK_OK, 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_answered_without_reading_on),
        cmocka_unit_test(a_failed_read_is_reported_once_and_gives_no_half_record),
        cmocka_unit_test(utf16_is_decoded_across_any_boundary),
        cmocka_unit_test(names_become_clean_utf8),
        cmocka_unit_test(reading_goes_on_after_each_kind_of_damage),
        cmocka_unit_test(the_limits_hold_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
