/* The evaluator must give the same numbers on every instruction set, whatever its weights. */
#include "support/testing.h"

#include <string.h>

#include "base/memory.h"
#include "board/moves.h"
#include "solver/entry_points.h"
#include "support/boards.h"
#include "support/solvers.h"

/* Fills the bytes with signed 16-bit numbers of that many bits. */
static void scramble(void *bytes, size_t size, int bits, Random *random) {
    for (size_t i = 0; i < size; i += sizeof(int16_t)) {
        int16_t number = (int16_t)(random_below(random, 1 << bits) - (1 << (bits - 1)));
        memcpy((char *)bytes + i, &number, sizeof number);
    }
}

static Evaluation evaluate_on(outflank_isa isa, const Weights *weights, Board board, int variant) {
    return entry_points_for(isa)->search->evaluate_proofs(
        weights, (Size)(variant % 2), board, board_moves(board),
        board_moves(board_after_pass(board)), variant % 64 * 2 - 63);
}

/* Small weights keep the sums in range; large ones make them wrap and saturate. */
TEST(every_instruction_set_agrees_with_plain_c) {
    Random random = {7};
    Weights *weights = pages_allocate(sizeof *weights);
    assert_non_null(weights);
    scramble(weights->small_trunk, sizeof weights->small_trunk, 16, &random);
    scramble(weights->large_trunks, sizeof weights->large_trunks, 16, &random);
    int changes = 0;
    int previous_cost = 0;
    for (int bits = 1; bits <= 16; bits++) {
        scramble(weights->small_heads, sizeof weights->small_heads, bits, &random);
        scramble(weights->large_heads, sizeof weights->large_heads, bits, &random);
        for (int i = 0; i < 200; i++) {
            Board board = scattered_board(&random, 1 + i % 61);
            Evaluation expected = evaluate_on(OUTFLANK_ISA_PORTABLE, weights, board, i);
            changes += expected.costs[0] != previous_cost;
            previous_cost = expected.costs[0];
            FOR_EACH_ISA (isa) {
                Evaluation evaluation = evaluate_on(isa, weights, board, i);
                assert_memory_equal(&evaluation, &expected, sizeof evaluation);
            }
        }
    }
    assert_true(changes > 500);
    pages_free(weights, sizeof *weights);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_instruction_set_agrees_with_plain_c)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
