/* How the proof that a position stays below its bound is likely to go. */
#ifndef OUTFLANK_SEARCH_PROOF_ESTIMATE_H
#define OUTFLANK_SEARCH_PROOF_ESTIMATE_H

#include "search/tuning.h"

typedef struct ProofEstimate {
    int value;    /* for the position's mover */
    int scale;    /* of the value's error */
    int cost;     /* log of the nodes */
    int risk;     /* minus the log of the chance of success */
    bool settled; /* one way or the other, by the table */
} ProofEstimate;

/* The move that a node is likely to cut with. */
typedef struct Refutation {
    int value; /* for the opponent, after the best move rather than the cheapest */
    int cost;  /* log of the nodes, with some for the chance that it fails */
} Refutation;

ALWAYS_INLINE int risk_at(const ProofEstimate *proof, int alpha) {
    return proof_risk(alpha * DISC - proof->value, proof->scale);
}

/* The scale of the error is a line in the spread that the evaluator predicts. */
ALWAYS_INLINE ProofEstimate proof_estimate_of(const Tuning *tuning, Evaluation evaluation,
                                              int alpha) {
    int error = evaluation.spread * tuning->risk_spread;
    ProofEstimate proof = {.value = evaluation.value,
                           .scale = tuning->risk_floor + error / 16,
                           .cost = evaluation.costs[COST_BELOW]};
    proof.settled = proof.cost == 0;
    proof.risk = proof.settled ? 0 : risk_at(&proof, alpha);
    return proof;
}

/* Cost over the chance of success: a node wants the cheapest move that is good enough, not the
 * best one. The replies decide while the weights still know nothing. */
ALWAYS_INLINE int proof_rank(const Tuning *tuning, const ProofEstimate *proof, Bits replies) {
    return proof->cost + proof->risk * tuning->risk_weight / 16 +
           tuning->reply_weight * count_bits(replies);
}

#endif
