#include "support/solvers.h"

#include "support/testing.h"

#include "board/reference.h"
#include "solver/solve.h"
#include "support/boards.h"

outflank_solver *make_solver(outflank_isa isa, int threads, uint64_t hash_bytes) {
    outflank_config config = {
        .size = sizeof config, .threads = threads, .isa = isa, .hash_bytes = hash_bytes};
    outflank_solver *solver = NULL;
    assert_int_equal(outflank_solver_create(&config, &solver), OUTFLANK_OK);
    return solver;
}

void use_every_layer(outflank_solver *solver) {
    Tuning *tuning = &solver->tuning;
    tuning->list_from = tuning->split_from = tuning->recall_from = 6;
    tuning->table_from = 8;
    tuning->evaluator_from = tuning->estimates_from = tuning->rank_all_from = tuning->prune_from =
        7;
    tuning->look_ahead_from = tuning->first_pass_from = 9;
    tuning->second_pass_from = tuning->third_pass_from = 10;
    tuning->large_from = 9;
    tuning->size_slack = 6;
}

outflank_result prove_board(outflank_solver *solver, Board board, outflank_request request) {
    outflank_result result;
    assert_int_equal(solver_prove(solver, board, &request, &result), OUTFLANK_OK);
    return result;
}

void assert_exact(Board board, const outflank_result *result, int score) {
    assert_int_equal(result->outcome, OUTFLANK_OUTCOME_EXACT);
    assert_int_equal(result->lower, score);
    assert_int_equal(result->upper, score);
    assert_int_equal(result->move, result->pv_length > 0 ? result->pv[0] : NO_MOVE);
    for (int i = 0; i < result->pv_length; i++, score = -score) {
        Bits moves = reference_moves(board);
        if (result->pv[i] == PASS)
            assert_true(!moves && i + 1 < result->pv_length);
        else
            assert_true(moves & bit(result->pv[i]));
        board = reference_play(board, result->pv[i]);
    }
    assert_true(reference_game_over(board));
    assert_int_equal(reference_final_score(board), score);
}
