/* Perft through the public interface, judged by the reference rules. */
#include <outflank.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board/reference.h"
#include "support/boards.h"
#include "support/solvers.h"
#include "support/testing.h"

enum { RULES = 4, METHODS = 3, MAX_ENDS = 1 << 17 };

typedef struct Ends {
    Board boards[MAX_ENDS];
    size_t length;
} Ends;

/* Also lists the boards at the ends of the lines, unless `ends` is null. */
static uint64_t reference_perft(Board board, int depth, int rule, Ends *ends) {
    if (depth == 0) {
        if (ends) {
            assert_true(ends->length < MAX_ENDS);
            ends->boards[ends->length++] = board;
        }
        return 1;
    }
    Bits moves = reference_moves(board);
    Board passed = board_after_pass(board);
    if (!moves && !reference_moves(passed))
        return rule == OUTFLANK_RULE_GAMES || (rule == OUTFLANK_RULE_ONE_PASS && depth > 1) ? 0 : 1;
    if (!moves)
        return reference_perft(passed, rule == OUTFLANK_RULE_FREE_PASS ? depth : depth - 1, rule,
                               ends);
    uint64_t count = 0;
    while (moves)
        count += reference_perft(reference_play(board, take_bit(&moves)), depth - 1, rule, ends);
    return count;
}

static outflank_perft_result perft(outflank_solver *solver, Board board, int depth, int rule,
                                   int method) {
    outflank_position position = position_of(board, depth % 2);
    outflank_perft_request request = {
        .size = sizeof request, .depth = depth, .rule = rule, .method = method};
    outflank_perft_result result = {.size = sizeof result};
    assert_int_equal(outflank_perft(solver, &position, &request, &result), OUTFLANK_OK);
    assert_int_equal(result.count.high, 0);
    return result;
}

static Board start_board(void) {
    outflank_position start = outflank_start_position();
    return board_of(&start);
}

static void check_every_way(Board board, int depth, int rule, uint64_t expected) {
    FOR_EACH_ISA (isa) {
        outflank_solver *solver = make_solver(isa, 1, 1 << 16);
        for (int method = 0; method < METHODS; method++)
            assert_int_equal(perft(solver, board, depth, rule, method).count.low, expected);
        outflank_solver_destroy(solver);
    }
}

/* Scattered discs reach the edges, long runs and large move counts in full slices. */
TEST(every_way_matches_the_reference_in_wide_trees) {
    Random random = {1};
    for (int i = 0; i < 24; i++) {
        Board board = i % 3 ? scattered_board(&random, 12 + 2 * i) : played_board(&random, 20 + i);
        check_every_way(board, 4, i % RULES, reference_perft(board, 4, i % RULES, NULL));
    }
}

TEST(every_way_matches_the_reference_through_passes_and_endings) {
    Random random = {2};
    for (int i = 0; i < 60; i++) {
        Board board =
            i % 3 ? scattered_board(&random, 2 + i / 8) : played_board(&random, 2 + i / 8);
        int depth = i % 7 ? i % 11 : OUTFLANK_MAX_PLIES;
        check_every_way(board, depth, i % RULES, reference_perft(board, depth, i % RULES, NULL));
    }
}

TEST(divide_lists_each_first_move) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, 0);
    Random random = {3};
    for (int i = 0; i < 90; i++) {
        Board board = scattered_board(&random, 1 + i / 15);
        int rule = i % RULES;
        outflank_perft_result result = perft(solver, board, 6, rule, OUTFLANK_PERFT_HASHED);
        Bits moves = reference_moves(board);
        bool passes = !moves && reference_moves(board_after_pass(board));
        assert_int_equal(result.move_count, count_bits(moves) + passes);
        for (int n = 0; n < result.move_count; n++) {
            int move = passes ? PASS : take_bit(&moves);
            int depth = passes && rule == OUTFLANK_RULE_FREE_PASS ? 6 : 5;
            assert_int_equal(result.moves[n].move, move);
            assert_int_equal(result.moves[n].count.low,
                             reference_perft(reference_play(board, move), depth, rule, NULL));
        }
    }
    outflank_solver_destroy(solver);
}

/* Sixteen buckets under eight writers: a torn or half-matched entry would change the count. */
TEST(a_crowded_cache_gives_the_published_count) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 8, OUTFLANK_MIN_HASH_BYTES);
    assert_int_equal(
        perft(solver, start_board(), 10, OUTFLANK_RULE_GAMES, OUTFLANK_PERFT_HASHED).count.low,
        24571056);
    outflank_solver_destroy(solver);
}

static int by_bytes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Board));
}

static uint64_t reference_distinct(Board board, int depth) {
    static Ends ends;
    ends.length = 0;
    reference_perft(board, depth, OUTFLANK_RULE_GAMES, &ends);
    qsort(ends.boards, ends.length, sizeof(Board), by_bytes);
    uint64_t count = 0;
    for (size_t i = 0; i < ends.length; i++)
        count += i == 0 || !board_equal(ends.boards[i], ends.boards[i - 1]);
    return count;
}

static void check_distinct(outflank_solver *solver, outflank_position position, int depth) {
    outflank_perft_request request = {.size = sizeof request, .depth = depth};
    outflank_perft_result result = {.size = sizeof result};
    assert_int_equal(outflank_perft_distinct(solver, &position, &request, &result), OUTFLANK_OK);
    assert_int_equal(result.count.low, reference_distinct(board_of(&position), depth));
}

TEST(distinct_matches_the_reference_whatever_the_symmetry) {
    static const char *const symmetric[] = {
        "------------------OOOO----OXXO----OXXO----OOOO------------------ X",
        "------------------OXXO----XOOX-----OO--------------------------- O",
        "--------------------X-----XOO------OOX-----X-------------------- X",
        "---------------------------------------------------------------- X"};
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 3, 0);
    for (size_t i = 0; i < COUNT_OF(symmetric); i++)
        for (int depth = 0; depth <= 4; depth++)
            check_distinct(solver, position_from_text(symmetric[i]), depth);
    Random random = {4};
    for (int i = 0; i < 30; i++)
        check_distinct(solver, position_of(scattered_board(&random, 7), i % 2), 1 + i % 10);
    outflank_solver_destroy(solver);
}

TEST(distinct_is_refused_past_the_memory_ceiling) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 2, 1 << 16);
    outflank_position start = outflank_start_position();
    outflank_perft_request request = {.size = sizeof request, .depth = 8};
    outflank_perft_result result = {.size = sizeof result};
    assert_int_equal(outflank_perft_distinct(solver, &start, &request, &result),
                     OUTFLANK_ERROR_LIMIT);
    check_distinct(solver, start, 6);
    outflank_solver_destroy(solver);
}

static void cancel_at_first_report(const outflank_perft_progress *progress, void *solver) {
    assert_true(progress->fraction >= 0 && progress->fraction < 1);
    outflank_position start = outflank_start_position();
    outflank_perft_request request = {.size = sizeof request};
    outflank_perft_result result = {.size = sizeof result};
    assert_int_equal(outflank_perft(solver, &start, &request, &result), OUTFLANK_ERROR_BUSY);
    outflank_cancel(solver);
}

TEST(a_cancel_leaves_no_count_and_a_usable_solver) {
    for (int i = 0; i < 4; i++) {
        outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1 + i % 2, 1 << 28);
        outflank_position start = outflank_start_position();
        outflank_perft_request request = {.size = sizeof request,
                                          .depth = 30,
                                          .progress = cancel_at_first_report,
                                          .user = solver};
        outflank_perft_result result = {.size = sizeof result, .count = {7, 7}};
        assert_int_equal(
            (i < 2 ? outflank_perft : outflank_perft_distinct)(solver, &start, &request, &result),
            OUTFLANK_STOPPED);
        assert_int_equal(result.count.low, 7);
        outflank_resume(solver);
        assert_int_equal(perft(solver, start_board(), 7, 0, 0).count.low, 55092);
        outflank_solver_destroy(solver);
    }
}

TEST(bad_requests_are_refused) {
    outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, 1, 0);
    outflank_position start = outflank_start_position();
    outflank_perft_result result = {.size = sizeof result};
    size_t size = sizeof(outflank_perft_request);
    outflank_perft_request bad[] = {{.size = 0},
                                    {.size = size, .depth = -1},
                                    {.size = size, .depth = OUTFLANK_MAX_PLIES + 1},
                                    {.size = size, .rule = RULES},
                                    {.size = size, .method = METHODS}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(outflank_perft(solver, &start, &bad[i], &result), OUTFLANK_ERROR_ARGUMENT);
    outflank_perft_request good = {.size = size};
    assert_int_equal(outflank_perft(NULL, &start, &good, &result), OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(outflank_perft(solver, NULL, &good, &result), OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(outflank_perft(solver, &start, NULL, &result), OUTFLANK_ERROR_ARGUMENT);
    assert_int_equal(outflank_perft(solver, &start, &good, NULL), OUTFLANK_ERROR_ARGUMENT);
    start.white = start.black;
    assert_int_equal(outflank_perft(solver, &start, &good, &result), OUTFLANK_ERROR_POSITION);
    outflank_solver_destroy(solver);
}

/* Returns whether the line is one of the suite's unpublished ones. */
static bool check_suite_line(char *line) {
    char *rest = NULL;
    const char *name = strtok_r(line, "\t", &rest);
    if (strchr("#\n", *name) || strcmp(name, "name") == 0 || strcmp(name, "start") == 0)
        return false;
    rest[64] = ' ';
    rest[66] = '\0';
    outflank_position position = position_from_text(rest);
    int depth = (int)strtol(rest + 67, &rest, 10);
    for (int rule = 0; rule < RULES; rule++) {
        if (rule == OUTFLANK_RULE_ONE_PASS)
            rest = strrchr(rest, '\t'); /* its column follows that of distinct boards */
        assert_int_equal(strtoull(rest, &rest, 10),
                         reference_perft(board_of(&position), depth, rule, NULL));
    }
    return true;
}

TEST(the_suite_holds_the_counts_of_the_reference) {
    FILE *file = fopen(SOURCE_DIR "/positions/perft.tsv", "r");
    assert_non_null(file);
    int checked = 0;
    for (char line[256]; fgets(line, sizeof line, file);)
        checked += check_suite_line(line);
    fclose(file);
    assert_true(checked >= 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_matches_the_reference_in_wide_trees),
        cmocka_unit_test(every_way_matches_the_reference_through_passes_and_endings),
        cmocka_unit_test(divide_lists_each_first_move),
        cmocka_unit_test(a_crowded_cache_gives_the_published_count),
        cmocka_unit_test(distinct_matches_the_reference_whatever_the_symmetry),
        cmocka_unit_test(distinct_is_refused_past_the_memory_ceiling),
        cmocka_unit_test(a_cancel_leaves_no_count_and_a_usable_solver),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(the_suite_holds_the_counts_of_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
