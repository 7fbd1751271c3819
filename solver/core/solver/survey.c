#include "solver/survey.h"

#include "board/moves.h"
#include "solver/solver.h"

/* 1 / (1 + exp(-x)), closely enough. */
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
    Evaluation evaluation = routines->evaluate_proofs(weights ? weights : &builtin_weights, LARGE,
                                                      board, moves, other_moves, alpha);
    ProofEstimate proof = proof_estimate_of(&solver->tuning, evaluation, alpha);
    double scale = proof.scale;
    return (Impression){.value = (double)proof.value / DISC,
                        .chance_above = logistic((proof.value - alpha * DISC) / scale),
                        .rank = (double)proof_rank(&solver->tuning, &proof, moves) / NAT,
                        .log_nodes = (double)proof.cost / NAT,
                        .log_nodes_above = (double)evaluation.costs[COST_ABOVE] / NAT};
}
