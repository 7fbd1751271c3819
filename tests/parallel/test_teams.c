/* Teams of every size, with the smallest table, against plain minimax. The step `races` runs this
 * under ThreadSanitizer. */
#include "support/testing.h"

#include "support/boards.h"
#include "support/solvers.h"

enum { POSITIONS = 4, EMPTIES = 10 };

TEST(teams_of_2_to_256_give_exact_scores) {
    static const int sizes[] = {2, 3, 16, 64, 65, 128, 256};
    Random random = {33};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        outflank_solver *solver = make_solver(OUTFLANK_ISA_BEST, sizes[i], OUTFLANK_MIN_HASH_BYTES);
        use_every_layer(solver);
        for (int position = 0; position < POSITIONS; position++) {
            Board board = played_board(&random, EMPTIES);
            outflank_result result = prove_board(solver, board, (outflank_request){0});
            assert_exact(board, &result, minimax(board));
        }
        outflank_solver_destroy(solver);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(teams_of_2_to_256_give_exact_scores)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
