/* Making solvers, and judging their results with the reference rules. */
#ifndef OUTFLANK_TESTS_SOLVERS_H
#define OUTFLANK_TESTS_SOLVERS_H

#include "support/testing.h"

#include "board/board.h"
#include "outflank/solve.h"

/* Sets `isa` to each instruction set that runs here in turn. */
#define FOR_EACH_ISA(isa)                                                               \
    for (outflank_isa isa = OUTFLANK_ISA_PORTABLE; (isa) <= OUTFLANK_ISA_NEON; (isa)++) \
        if (outflank_isa_available(isa))

outflank_solver *make_solver(outflank_isa isa, int threads, uint64_t hash_bytes);

/* Lowers every threshold, so that a position of ten empties goes through all the layers that a
 * large one would: splits, the shared table, the evaluator, look-ahead and selective passes. */
void use_every_layer(outflank_solver *solver);

/* By the core alone. */
outflank_result prove_board(outflank_solver *solver, Board board, outflank_request request);

/* By the whole library. */
static inline outflank_result solve_board(outflank_solver *solver, Board board,
                                          outflank_request request) {
    outflank_position position = position_of(board, OUTFLANK_BLACK);
    outflank_result result = {.size = sizeof result};
    request.size = sizeof request;
    assert_int_equal(outflank_solve(solver, &position, &request, &result), OUTFLANK_OK);
    return result;
}

/* Fails unless the result is exact and its line is legal, complete and ends on `score`. */
void assert_exact(Board board, const outflank_result *result, int score);

#endif
