#include "support/testing.h"

#include <string.h>

#include "support/records.h"

#define ROWS_2_TO_7 "-OOOOOOX\nOOXXOOOX\nOOXOOOXX\nOOOOOOXX\n---OOOOX\n----O--X\n"
#define ROWS "O--OOOOX\n" ROWS_2_TO_7 "--------\n"
#define SHORT_BOARD "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------"

TEST(every_spelling_gives_the_same_position) {
    static const char *const texts[] = {
        FFO_40 " X",
        FFO_40 "X",
        FFO_40 "\tx;",
        FFO_40 ",Black,32,-34",
        FFO_40 ";X;+4;",
        FFO_40 " X 38",
        FFO_40 " X a2",
        FFO_40 " * % a2:+38",
        "\"" FFO_40 "\",\"b\"",
        "X," FFO_40,
        "```text\n\033[1;32m" FFO_40 "\033[0m X\n```",
        "Black to move\n" FFO_40 " X",
        "17. " FFO_40 " X",
        "b;" FFO_40 ";b;C1, C3 and C5 are moves;",
        "w..wwwwb.wwwwwwbwwbbwwwbwwbwwwbbwwwwwwbb...wwwwb....w..b........ b",
        "0--0000*-000000*00**000*00*000**000000**---0000*----0--*-------- *",
        "O--OOOOX -OOOOOOX OOXXOOOX OOXOOOXX OOOOOOXX ---OOOOX ----O--X -------- X",
        "O--OOOOX/-OOOOOOX/OOXXOOOX/OOXOOOXX/OOOOOOXX/---OOOOX/----O--X/-------- X",
        "8/4P2p/3PPPPp/PPPPPPpp/PPpPPPpp/PPppPPPp/1PPPPPPp/P2PPPPp b - - 0 1",
        "Problems\n========\nboard,side\n\n# one\n" FFO_40 " X\n",
        FFO_40 "\r\nBlack to move\r\nFFO #40\r\n\r\n"
               "0000000100000001001100010010001100000011000000010000000100000000\r\n",
        FFO_40 " X\n% End of the endgame script\n",
        "{\"side\": \"X\", \"pv\": [{}, 1e3], \"board\": \"" FFO_40 "\"}",
        "{\"board\":\"" FFO_40 " \\u0058\"}",
        ROWS "X",
        "Black to move\n" ROWS,
        "  A B C D E F G H\n"
        "1 O . - O O O O * 1\n2 . O O O O O O * 2  * to move\n3 O O * * O O O * 3\n"
        "4 O O * O O O * * 4  O: discs = 31\n5 O O O O O O * * 5\n6 - - - O O O O * 6\n"
        "7 - - - - O - - * 7\n8 - - - - - - - - 8\n  A B C D E F G H\n",
        "+---+\n8| | | | | | | | |\n7| | | | |O| | |X|\n6| | | |O|O|O|O|X|\n5|O|O|O|O|O|O|X|X|\n"
        "4|O|O|X|O|O|O|X|X|\n3|O|O|X|X|O|O|O|X|\n2| |O|O|O|O|O|O|X|\n1|O| | |O|O|O|O|X|\n"
        "+---+\nTurn: black",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        outflank_record record = good_record(texts[i]);
        assert_position(&record.position, FFO_40 " X");
        if (record.flags != 0)
            fail_msg("%s\nis taken for a game or a known score", texts[i]);
    }
}

TEST(the_fen_of_the_start_is_as_edax_writes_it) {
    outflank_record record = good_record("8/8/8/3pP3/3Pp3/8/8/8 w - - 0 1");
    assert_position(&record.position, START " O");
}

TEST(a_comment_does_not_make_a_record_a_header) {
    outflank_record record = good_record("8/8/8/3pP3/3Pp3/8/8/8 w - - 0 1 % board,side");
    assert_position(&record.position, START " O");
}

TEST(answers_are_read_and_sorted) {
    static const char *const texts[] = {FFO_40 " X; A2:+38; C7:+36; --:-127;",
                                        FFO_40 ",X,c7:36,a2:38.0",
                                        FFO_40 "\tX\tA2 : +38\tC7:+36 % name"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        outflank_record record = good_record(texts[i]);
        assert_int_equal(record.flags, OUTFLANK_RECORD_SCORE);
        assert_int_equal(record.score, 38);
        assert_int_equal(record.known_count, 2);
        assert_memory_equal(record.known, ((outflank_known_move[]){{8, 38}, {50, 36}}), 4);
    }
    assert_int_equal(good_record(FFO_40 " X; -4;").score, -4);
    outflank_record pass =
        good_record("OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X; ps:-48;");
    assert_int_equal(pass.known[0].move, OUTFLANK_PASS);
    assert_int_equal(pass.score, -48);
}

TEST(a_json_line_keeps_its_id_and_window) {
    outflank_record record = good_record("{\"id\":{\"n\": [1, \"\\\"\"]},\"board\":\"" FFO_40
                                         "\",\"side\":\"O\",\"window\":[-1, 1]}");
    assert_string_equal(record.id, "{\"n\": [1, \"\\\"\"]}");
    assert_int_equal(record.flags, OUTFLANK_RECORD_WINDOW);
    assert_int_equal(record.window_lower, -1);
    assert_int_equal(record.window_upper, 1);
    assert_int_equal(outflank_parse("{\"board\":\"\",\"id\":7}", NULL, &record),
                     OUTFLANK_ERROR_SYNTAX);
    assert_string_equal(record.id, "7");
}

TEST(a_bad_position_is_refused_by_its_cause) {
    static const char *const cases[][2] = {
        {SHORT_BOARD " X", "63 squares"},
        {SHORT_BOARD " X X", "63 squares"},
        {SHORT_BOARD " Black", "63 squares"},
        {"XO-- X", "4 squares"},
        {FFO_40 "- X", "65 squares"},
        {FFO_40 "X O", "65 squares"},
        {SHORT_BOARD "? X", "stray character '?' at square 64 (h8)"},
        {"#" SHORT_BOARD " X", "stray character '#' at square 1"},
        {FFO_40, "side to move is missing"},
        {FFO_40 " 62", "side to move is missing"},
        {FFO_40 " Wing Variation", "side to move is missing"},
        {"...........................10......010.......1.................. Diagonal", "ambiguous"},
        {FFO_40 " X; A2:+3x;", "'A2:+3x' is not a scored move"},
        {FFO_40 " X; A2:+3#;", "not a scored move"},
        {"lost,O\n" FFO_40 " X", "'lost,O' is not a position"},
        {FFO_40 " X; A2+38;", "not a scored move"},
        {FFO_40 " X; A2:+38; Z9:+4;", "not a scored move"},
        {FFO_40 " X; oops; C7:+36;", "not a scored move"},
        {FFO_40 " X; A2:+66;", "between -64 and +64"},
        {FFO_40 " X; H8:+2;", "h8, which is illegal"},
        {FFO_40 " X; A2:+2; A2:+4;", "two scores"},
        {FFO_40 " X; A2;", "ambiguous"},
        {"8/8/8/3pP3/3Pp3/8/8 b", "fewer than 8 rows"},
        {"8/8/8/3pP4/3Pp3/8/8/8 b", "row 5 of the FEN has 9"},
        {"8/8/8/3pP3/3Pp3/8/8/8", "side to move is missing"},
        {ROWS, "side to move is missing"},
        {"O--OOOOX\n" ROWS_2_TO_7 "X", "56 squares"},
        {"O--OOOOX\n" ROWS_2_TO_7 "-------\nX", "row 8"},
        {"{\"board\":\"" FFO_40 "\"}", "side to move is missing"},
        {"{\"board\":\"" FFO_40 "X\",\"side\":\"O\"}", "black is to move by \"board\""},
        {"{\"board\":\"" FFO_40 " X\",\"window\":[1,1]}", "lower first"},
        {"{\"board\":\"" FFO_40 " X\",\"window\":[0.5,1]}", "whole numbers"},
        {"{\"board\":\"" FFO_40 " X\",}", "bad JSON at column"},
        {"{\"board\":\"" FFO_40 " X\"} {}", "bad JSON at column"},
        {"{\"id\":\xe9}", "bad JSON at column 7"},
        {"{\"id\":1,\"id\":2}", "twice"},
        {"{\"board\":\"", "cut short"},
        {"hello\n\n", "'hello' is not a position"},
        {"\x1f\x8b\x08", "compressed"},
        {"% nothing", "no position or game"},
        {START " X\n" START " O", "more than one"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], OUTFLANK_ERROR_SYNTAX, cases[i][1]);
}

TEST(arguments_are_told_from_options_and_file_names) {
    static const char *const literals[] = {START " X", START,    SHORT_BOARD " X", "f5",
                                           "F5 D6",    "f5d9c3", "1. f5 d6",       "f5--"};
    static const char *const others[] = {"-",        "--",       "--window",      "--wld",
                                         "book.obf", "f5d6.txt", "games/f5d6",    "-1,1",
                                         "solve",    "10",       "--start=f5d6c3"};
    for (size_t i = 0; i < COUNT_OF(literals); i++)
        if (!outflank_is_literal(literals[i]))
            fail_msg("%s is not taken for a literal", literals[i]);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (outflank_is_literal(others[i]))
            fail_msg("%s is taken for a literal", others[i]);
    assert_false(outflank_is_literal("--start=" START " X"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_position),
        cmocka_unit_test(the_fen_of_the_start_is_as_edax_writes_it),
        cmocka_unit_test(a_comment_does_not_make_a_record_a_header),
        cmocka_unit_test(answers_are_read_and_sorted),
        cmocka_unit_test(a_json_line_keeps_its_id_and_window),
        cmocka_unit_test(a_bad_position_is_refused_by_its_cause),
        cmocka_unit_test(arguments_are_told_from_options_and_file_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
