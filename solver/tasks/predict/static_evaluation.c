#include "tasks/predict/static_evaluation.h"

/* 1 / (1 + exp(-x)), closely enough. */
static double logistic(double x) {
    double power = 1 + (x < 0 ? -x : x) / 256;
    for (int i = 0; i < 8; i++)
        power *= power;
    return x < 0 ? 1 / (1 + power) : 1 - 1 / (1 + power);
}

StaticEvaluation evaluate_statically(const Evaluator *evaluator, Board board, int alpha) {
    Bits moves = evaluator->routines->moves(board);
    if (!moves && !evaluator->routines->moves(board_after_pass(board))) {
        int score = board_final_score(board);
        return (StaticEvaluation){
            .value = score, .chance_above = score > alpha, .sort_key = score > alpha ? 1e3 : 0};
    }
    Evaluation evaluation = evaluator_run(evaluator, board, alpha);
    ProofEstimate proof = proof_estimate_of(evaluator->tuning, evaluation, alpha);
    double scale = proof.scale;
    return (StaticEvaluation){.value = (double)proof.value / DISC,
                              .chance_above = logistic((proof.value - alpha * DISC) / scale),
                              .log_nodes_below = (double)proof.cost / NAT,
                              .log_nodes_above = (double)evaluation.costs[COST_ABOVE] / NAT,
                              .sort_key =
                                  (double)proof_sort_key(evaluator->tuning, &proof, moves) / NAT};
}
