/* Certificates, read in pieces whose size the first byte gives. Whatever passes must be true by
 * plain minimax. */
#include "support/testing.h"

#include "support/boards.h"
#include "tasks/verify/certificate.h"

enum { LARGEST_LEAF = 8, LARGEST_JUDGED = 10 };

static void check_claim(const Claim *claim) {
    Board board = {claim->position.own, claim->position.other};
    if (board_empties(board) > LARGEST_JUDGED)
        return;
    int score = minimax(board);
    assert_true(claim->lower <= score && score <= claim->upper);
    if (claim->move != MOVE_NONE) {
        int move = claim->move == MOVE_PASS ? PASS : claim->move;
        assert_true(-minimax(reference_play(board, move)) >= claim->lower);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    Certificate certificate = {.checker = {.leaf_limit = LARGEST_LEAF, .searchers.threads = 1}};
    size_t step = data[0] ? data[0] : size;
    for (size_t at = 1; at < size; at += step)
        certificate_read(&certificate, data + at, step < size - at ? step : size - at);
    Verdict verdict = certificate_conclude(&certificate);
    assert_int_equal(verdict == VERDICT_PROVEN, certificate.checker.cause[0] == '\0');
    for (size_t i = 0; verdict == VERDICT_PROVEN && i < certificate.checker.claim_count; i++)
        check_claim(&certificate.checker.claims[i]);
    certificate_free(&certificate);
    return 0;
}
