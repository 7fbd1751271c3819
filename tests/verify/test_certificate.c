/* The checker of certificates, judged by minimax on the reference rules. */
#include <stdio.h>
#include <string.h>

#include "support/boards.h"
#include "support/testing.h"
#include "verify/certificate.h"

enum { FIXTURE_RECORDS = 5 };

static const Searchers one_thread = {.threads = 1};

static size_t load_fixture(char *text, size_t room) {
    FILE *file = fopen(SOURCE_DIR "/tests/cli/fixtures/certificate-version-1.txt", "rb");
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
    Certificate certificate = {.leaf_limit = 8};
    certificate_read(&certificate, text, length);
    bool proven = certificate_conclude(&certificate, one_thread) == VERDICT_PROVEN;
    size_t count = proven ? certificate.claim_count : 0;
    assert_true(proven || certificate.cause[0]);
    for (size_t i = 0; i < count; i++)
        check_claim(&certificate.claims[i]);
    certificate_free(&certificate);
    return count;
}

TEST(the_search_confirms_true_leaves_and_no_false_one) {
    Random random = {8};
    for (int i = 0; i < 600; i++) {
        Board board = i % 2 ? scattered_board(&random, i % 9) : played_board(&random, i % 9);
        int score = minimax(board);
        for (int bound = score - 1; bound <= score + 1; bound++) {
            Statement leaf = {{board.own, board.other, true}, true, bound, 0};
            assert_int_equal(search_leaves(&leaf, 1, one_thread).confirmed, score >= bound);
            leaf.at_least = false;
            assert_int_equal(search_leaves(&leaf, 1, one_thread).confirmed, score <= bound);
        }
    }
}

TEST(threads_find_the_one_false_leaf) {
    Random random = {9};
    Statement leaves[40];
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        Board board = played_board(&random, 7);
        leaves[i] = (Statement){{board.own, board.other, true}, true, minimax(board), 0};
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
        Statement leaf = {{board.own, board.other, true}, at_least, 0, 0};
        Findings found = search_leaves(&leaf, 1, (Searchers){1, never, NULL});
        assert_int_equal(found.confirmed, 0);
        assert_null(found.refuted);
    }
}

TEST(the_pieces_may_be_of_any_size) {
    char text[8192];
    size_t length = load_fixture(text, sizeof text);
    Certificate certificate = {.leaf_limit = 8};
    for (size_t i = 0; i < length; i++)
        assert_true(certificate_read(&certificate, text + i, 1));
    assert_int_equal(certificate_conclude(&certificate, one_thread), VERDICT_PROVEN);
    assert_int_equal(certificate.claim_count, FIXTURE_RECORDS);
    certificate_free(&certificate);
}

TEST(a_file_cut_anywhere_proves_nothing) {
    char text[8192];
    size_t length = load_fixture(text, sizeof text);
    assert_int_equal(proven_records(text, length - 1), FIXTURE_RECORDS); /* only the newline */
    for (size_t kept = 0; kept < length - 1; kept++)
        assert_int_equal(proven_records(text, kept), 0);
}

TEST(no_changed_byte_proves_a_falsehood) {
    static const char bytes[] = "XO-<>=0123456789abcdefgh \n";
    char text[8192];
    size_t length = load_fixture(text, sizeof text);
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
    Certificate certificate = {.leaf_limit = 64};
    const char *parts[] = {"outflank certificate 1\n", lines, "\nend 1\n"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        certificate_read(&certificate, parts[i], strlen(parts[i]));
    Verdict verdict = certificate_conclude(&certificate, searchers);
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

TEST(a_stop_proves_nothing) {
#define START " ---------------------------OX------XO--------------------------- X "
    const char *draw = "1" START ">= 0 leaf\n2" START "<= 0 leaf\nrecord 1" START
                       "lower 0 upper 0 move none by 1 2";
    assert_int_equal(verdict_on(draw, (Searchers){2, never, NULL}), VERDICT_STOPPED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_confirms_true_leaves_and_no_false_one),
        cmocka_unit_test(threads_find_the_one_false_leaf),
        cmocka_unit_test(a_stopped_search_decides_nothing),
        cmocka_unit_test(the_pieces_may_be_of_any_size),
        cmocka_unit_test(a_file_cut_anywhere_proves_nothing),
        cmocka_unit_test(each_rule_is_enforced),
        cmocka_unit_test(a_stop_proves_nothing),
        cmocka_unit_test(no_changed_byte_proves_a_falsehood)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
