/* The checker of certificates, judged by minimax on the reference rules. */
#include <stdio.h>
#include <string.h>

#include "board/reference.h"
#include "support/boards.h"
#include "support/testing.h"
#include "tasks/verify/certificate.h"
#include "tasks/verify/rules.h"

enum { FIXTURE_RECORDS = 5 };

static const Searchers one_thread = {.threads = 1};

static char version_1[] = SOURCE_DIR "/tests/cli/fixtures/certificate-version-1.txt";
static char version_2[] = SOURCE_DIR "/tests/cli/fixtures/certificate-version-2.txt";

static size_t load_fixture(void **path, char *text, size_t room) {
    FILE *file = fopen(*path, "rb");
    assert_non_null(file);
    size_t length = fread(text, 1, room, file);
    assert_in_range(length, 1, room - 1);
    fclose(file);
    return length;
}

static void check_claim(const Claim *claim) {
    Board board = {claim->position.own, claim->position.other};
    int score = minimax(board);
    assert_true(claim->lower <= score && score <= claim->upper);
    if (claim->move != MOVE_NONE)
        assert_true(-minimax(reference_play(board, claim->move)) >= claim->lower);
}

/* How many records are proven. Whatever is called proven must be true. */
static size_t proven_records(const char *text, size_t length) {
    Certificate certificate = {.checker = {.leaf_limit = 8, .searchers = one_thread}};
    certificate_read(&certificate, text, length);
    bool proven = certificate_conclude(&certificate) == VERDICT_PROVEN;
    size_t count = proven ? certificate.checker.claim_count : 0;
    assert_true(proven || certificate.checker.cause[0]);
    for (size_t i = 0; i < count; i++)
        check_claim(&certificate.checker.claims[i]);
    certificate_free(&certificate);
    return count;
}

TEST(the_search_confirms_true_leaves_and_no_false_one) {
    Random random = {8};
    for (int i = 0; i < 1500; i++) {
        Board board = i % 2 ? scattered_board(&random, i % 9) : played_board(&random, i % 9);
        int score = minimax(board);
        for (int bound = score - 1; bound <= score + 1; bound++) {
            ClaimedBound leaf = {{board.own, board.other, true}, true, bound, 0};
            assert_int_equal(search_leaves(&leaf, 1, one_thread).confirmed, score >= bound);
            leaf.at_least = false;
            assert_int_equal(search_leaves(&leaf, 1, one_thread).confirmed, score <= bound);
        }
    }
}

TEST(the_rules_are_those_of_the_reference_and_stable_discs_never_flip) {
    Random random = {7};
    int stable_count = 0;
    for (int i = 0; i < 3000; i++) {
        Board board = i % 2 ? scattered_board(&random, i % 40) : played_board(&random, i % 40);
        assert_int_equal(legal_moves(board.own, board.other), reference_moves(board));
        Bits empty = board_empty_squares(board);
        Bits stable = stable_discs(board.other, empty);
        stable_count += count_discs(stable);
        for (Bits squares = empty; squares;) {
            int square = take_bit(&squares);
            Bits flips = flipped_by(board.own, board.other, square);
            assert_int_equal(flips, reference_flips(board, square));
            assert_int_equal(flips & stable, 0);
        }
    }
    assert_true(stable_count > 3000);
}

TEST(threads_find_the_one_false_leaf) {
    Random random = {9};
    ClaimedBound leaves[40];
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        Board board = played_board(&random, 7);
        leaves[i] = (ClaimedBound){{board.own, board.other, true}, true, minimax(board), 0};
    }
    Searchers team = {.threads = 4};
    assert_int_equal(search_leaves(leaves, COUNT_OF(leaves), team).confirmed, COUNT_OF(leaves));
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        leaves[i].bound++;
        assert_ptr_equal(search_leaves(leaves, COUNT_OF(leaves), team).refuted, &leaves[i]);
        leaves[i].bound--;
    }
}

static bool never(size_t confirmed, size_t total, void *user) {
    (void)user;
    return confirmed > total;
}

TEST(a_stopped_search_decides_nothing) {
    Random random = {10};
    Board board = played_board(&random, 50);
    for (int at_least = 0; at_least < 2; at_least++) {
        ClaimedBound leaf = {{board.own, board.other, true}, at_least, 0, 0};
        LeafResults found = search_leaves(&leaf, 1, (Searchers){1, never, NULL});
        assert_int_equal(found.confirmed, 0);
        assert_null(found.refuted);
    }
}

static void the_pieces_may_be_of_any_size(void **state) {
    char text[8192];
    size_t length = load_fixture(state, text, sizeof text);
    Certificate certificate = {.checker = {.leaf_limit = 8, .searchers = one_thread}};
    for (size_t i = 0; i < length; i++)
        assert_true(certificate_read(&certificate, text + i, 1));
    assert_int_equal(certificate_conclude(&certificate), VERDICT_PROVEN);
    assert_int_equal(certificate.checker.claim_count, FIXTURE_RECORDS);
    certificate_free(&certificate);
}

static void a_file_cut_anywhere_proves_nothing(void **state) {
    char text[8192];
    size_t length = load_fixture(state, text, sizeof text);
    assert_int_equal(proven_records(text, length - 1), FIXTURE_RECORDS); /* only the newline */
    for (size_t kept = 0; kept < length - 1; kept++)
        assert_int_equal(proven_records(text, kept), 0);
}

static void no_changed_byte_proves_a_falsehood(void **state) {
    static const char bytes[] = "XO-<>=*.0123456789abcdefgh \n";
    char text[8192];
    size_t length = load_fixture(state, text, sizeof text);
    Random random = {11};
    size_t rejected = 0;
    for (size_t i = 0; i < length; i++) {
        char old = text[i];
        text[i] = bytes[random_below(&random, strchr("XO-", old) ? 3 : (int)sizeof bytes)];
        rejected += proven_records(text, length) == 0;
        text[i] = old;
    }
    assert_true(rejected > length / 2);
}

/* Black's only move is c1, which wins by 64. */
#define ROWS "--------------------------------------------------------"
#define BEFORE " XO------" ROWS " X "
#define AFTER " XXX-----" ROWS " O "
#define PASSED " XXX-----" ROWS " X "
#define ILLEGAL " XO-X----" ROWS " O "
#define OTHER " XXXX----" ROWS " O "

/* Black has a1 and e1. */
#define TWO " -OXO----" ROWS " X "
#define AFTER_A1 " XXXO----" ROWS " O "

static Verdict verdict_on(const char *lines, Searchers searchers) {
    Certificate certificate = {.checker = {.leaf_limit = 64, .searchers = searchers}};
    bool is_tree = strncmp(lines, "record", 6) == 0;
    const char *parts[] = {"outflank certificate ", is_tree ? "2\n" : "1\n", lines, "\nend 1\n"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        certificate_read(&certificate, parts[i], strlen(parts[i]));
    Verdict verdict = certificate_conclude(&certificate);
    certificate_free(&certificate);
    return verdict;
}

TEST(each_rule_is_enforced) {
#define WIN(move) \
    "\n3" BEFORE "<= 64 leaf\nrecord 1" BEFORE "lower 64 upper 64 move " move " by 2 3"
    const char *sound = "1" AFTER "<= -64 leaf\n2" BEFORE ">= 64 c1 1" WIN("c1");
    assert_int_equal(verdict_on(sound, one_thread), VERDICT_PROVEN);
    static const char *const unsound[] = {"1" AFTER "<= -64 leaf\n2" BEFORE ">= 64 c1 1" WIN("d1"),
                                          "1" AFTER "<= 0 leaf\n2" BEFORE ">= 64 c1 1" WIN("c1"),
                                          "1" AFTER ">= -64 leaf\n2" BEFORE ">= 64 c1 1" WIN("c1"),
                                          "1" OTHER "<= -64 leaf\n2" BEFORE ">= 64 c1 1" WIN("c1"),
                                          "1" ILLEGAL "<= 64 leaf\n2" BEFORE ">= -64 d1 1",
                                          "1" PASSED "<= 64 leaf\n2" AFTER ">= -64 pass 1",
                                          "1" AFTER ">= 0 leaf",
                                          "1" AFTER_A1 ">= -64 leaf\n2" TWO "<= 64 a1 1"};
    for (size_t i = 0; i < COUNT_OF(unsound); i++)
        assert_int_equal(verdict_on(unsound[i], one_thread), VERDICT_UNSOUND);
}

TEST(each_rule_of_the_trees_is_enforced) {
#define CLAIM(position, bounds, move) "record 1" position "lower " bounds " move " move "\n"
    assert_int_equal(verdict_on(CLAIM(TWO, "-64 upper 64", "a1") ". * . .", one_thread),
                     VERDICT_PROVEN);
    static const char *const unsound[] = {
        CLAIM(BEFORE, "-64 upper 64", "d1") ". .",
        CLAIM(BEFORE, "-64 upper 64", "pass") ". .",
        CLAIM(BEFORE, "-64 upper 0", "c1") ". * .",
        CLAIM(TWO, "-64 upper 64", "none") ". a1 .",
        CLAIM(TWO, "-64 upper 64", "none") "* . . .",
        CLAIM(AFTER, "-64 upper 64", "none") ". * .",
        CLAIM(BEFORE, "-64 upper 64", "none") "1 .",
        CLAIM(BEFORE, "-64 upper -64", "none") ". 1",  /* the other kind of bound */
        CLAIM(TWO, "-64 upper 64", "none") ". * . 1"}; /* another position */
    for (size_t i = 0; i < COUNT_OF(unsound); i++)
        assert_int_equal(verdict_on(unsound[i], one_thread), VERDICT_UNSOUND);
    assert_int_equal(verdict_on(CLAIM(TWO, "-64 upper 64", "none") ". * .", one_thread),
                     VERDICT_UNREADABLE);
}

TEST(a_stop_proves_nothing) {
#define START " ---------------------------OX------XO--------------------------- X "
    const char *draw = "1" START ">= 0 leaf\n2" START "<= 0 leaf\nrecord 1" START
                       "lower 0 upper 0 move none by 1 2";
    assert_int_equal(verdict_on(draw, (Searchers){2, never, NULL}), VERDICT_STOPPED);
}

/* Starts from `progress`, and leaves there what a checkpoint would keep. */
static Verdict resume(char *path, ConfirmedLeaves *progress) {
    char text[8192];
    size_t length = load_fixture(&(void *){path}, text, sizeof text);
    Certificate certificate = {
        .checker = {.leaf_limit = 8, .searchers = one_thread, .resumed = *progress}};
    certificate_read(&certificate, text, length);
    Verdict verdict = certificate_conclude(&certificate);
    *progress = (ConfirmedLeaves){certificate.checker.leaves_confirmed,
                                  sha256_digest(&certificate.checker.confirmed_hash)};
    certificate_free(&certificate);
    return verdict;
}

TEST(a_checkpoint_counts_only_for_its_own_leaves) {
    ConfirmedLeaves progress = {0};
    assert_int_equal(resume(version_2, &progress), VERDICT_PROVEN);
    assert_true(progress.count > 0);
    assert_int_equal(resume(version_2, &progress), VERDICT_PROVEN);
    progress.digest.hex[0] ^= 1;
    assert_int_equal(resume(version_2, &progress), VERDICT_WRONG_CHECKPOINT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_confirms_true_leaves_and_no_false_one),
        cmocka_unit_test(threads_find_the_one_false_leaf),
        cmocka_unit_test(a_stopped_search_decides_nothing),
        cmocka_unit_test_prestate(the_pieces_may_be_of_any_size, version_1),
        cmocka_unit_test_prestate(the_pieces_may_be_of_any_size, version_2),
        cmocka_unit_test_prestate(a_file_cut_anywhere_proves_nothing, version_1),
        cmocka_unit_test_prestate(a_file_cut_anywhere_proves_nothing, version_2),
        cmocka_unit_test(each_rule_is_enforced),
        cmocka_unit_test(each_rule_of_the_trees_is_enforced),
        cmocka_unit_test(the_rules_are_those_of_the_reference_and_stable_discs_never_flip),
        cmocka_unit_test(a_stop_proves_nothing),
        cmocka_unit_test(a_checkpoint_counts_only_for_its_own_leaves),
        cmocka_unit_test_prestate(no_changed_byte_proves_a_falsehood, version_1),
        cmocka_unit_test_prestate(no_changed_byte_proves_a_falsehood, version_2)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
