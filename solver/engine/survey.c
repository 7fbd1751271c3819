#include "engine/survey.h"

#include "board/moves.h"
#include "engine/solver.h"

/* Beyond the evaluator's range, the log of the nodes grows by this much for each empty square. */
#define LOG_GROWTH 0.9

/* The evaluator learns its costs from plans, which count a transposed subtree each time they meet
 * it. This much of their log, for each empty square above the last four, is never searched. */
#define LOG_SHARING 0.085

/* 1 / (1 + exp(-x)), closely enough. The library does without libm. */
static double logistic(double x) {
    double power = 1 + (x < 0 ? -x : x) / 256;
    for (int i = 0; i < 8; i++)
        power *= power;
    return x < 0 ? 1 / (1 + power) : 1 - 1 / (1 + power);
}

Impression survey_impression(const outflank_solver *solver, Board board, int alpha) {
    const Routines *routines = solver->entry_points->search;
    Bits moves = routines->moves(board);
    Bits other_moves = routines->moves(board_after_pass(board));
    if (!moves && !other_moves) {
        int score = board_final_score(board);
        return (Impression){
            .value = score, .chance_above = score > alpha, .rank = score > alpha ? 1e3 : 0};
    }
    const Weights *weights = atomic_load(&(solver->parent ? solver->parent : solver)->own_weights);
    Evaluation evaluation =
        routines->evaluate(weights ? weights : &builtin_weights, board, moves, other_moves);
    int empties = board_empties(board);
    ProofEstimate proof = proof_estimate_of(&solver->tuning, evaluation, empties, alpha);
    double scale = proof.scale;
    return (Impression){.value = (double)proof.value / DISC,
                        .error = scale / DISC,
                        .chance_above = logistic((proof.value - alpha * DISC) / scale),
                        .rank = (double)proof_rank(&solver->tuning, &proof, moves) / NAT,
                        .log_nodes = (double)proof.cost / NAT -
                                     LOG_SHARING * clamp_int(empties - 4, 0, LAST_HEAD - 4) +
                                     LOG_GROWTH * max_int(empties - LAST_HEAD, 0)};
}
