/* The evaluator's forecast for a proof that a position's score is below alpha. */
#ifndef OUTFLANK_SEARCH_PROOF_ESTIMATE_H
#define OUTFLANK_SEARCH_PROOF_ESTIMATE_H

#include "search/tuning.h"

typedef struct ProofEstimate {
    int value;    /* for the position's mover */
    int scale;    /* of the value's error */
    int cost;     /* log of the nodes */
    int risk;     /* minus the log of the chance of success */
    bool settled; /* the table, or stable discs, already give the answer */
} ProofEstimate;

/* The move that a node is likely to cut with. */
typedef struct Refutation {
    int value; /* the opponent's, after the best move, which need not be the cheapest */
    int cost;  /* log of the nodes, raised for the chance that it fails */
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

/* The log of the cost over the chance of success, since a node wants the cheapest move that is good
 * enough, not the best one. The number of replies is added so that untrained weights still order
 * moves fastest-first. */
ALWAYS_INLINE int proof_sort_key(const Tuning *tuning, const ProofEstimate *proof, Bits replies) {
    return proof->cost + proof->risk * tuning->risk_weight / 16 +
           tuning->reply_weight * count_bits(replies);
}

#endif
