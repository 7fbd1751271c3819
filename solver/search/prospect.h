/* How the proof that a position stays below its bound is likely to go. */
#ifndef OUTFLANK_SEARCH_PROSPECT_H
#define OUTFLANK_SEARCH_PROSPECT_H

#include "search/tuning.h"

typedef struct Prospect {
    int value;    /* for the position's mover */
    int scale;    /* of the value's error */
    int cost;     /* log of the nodes */
    int risk;     /* minus the log of the chance of success */
    bool settled; /* one way or the other, by the table */
} Prospect;

/* The move that a node is likely to cut with. */
typedef struct Answer {
    Board board; /* after it */
    int value;   /* for the opponent, after the best move rather than the cheapest */
    int cost;    /* log of the nodes, with some for the chance that it fails */
} Answer;

ALWAYS_INLINE int risk_at(const Prospect *prospect, int alpha) {
    return proof_risk(alpha * DISC - prospect->value, prospect->scale);
}

/* The evaluator's spread is learned against labels that are themselves estimates, whose own error
 * grows with the empties. */
ALWAYS_INLINE Prospect prospect_of(const Tuning *tuning, Outlook outlook, int empties, int alpha) {
    int error = outlook.spread * tuning->risk_spread + empties * tuning->risk_growth;
    Prospect prospect = {.value = outlook.value,
                         .scale = tuning->risk_floor + error / 16,
                         .cost = proof_cost(outlook, alpha * DISC - outlook.value)};
    prospect.risk = risk_at(&prospect, alpha);
    return prospect;
}

/* Cost over the chance of success: a node wants the cheapest move that is good enough, not the
 * best one. The replies decide while the weights still know nothing. */
ALWAYS_INLINE int prospect_rank(const Tuning *tuning, const Prospect *prospect, Bits replies) {
    return prospect->cost + prospect->risk * tuning->risk_weight / 16 +
           tuning->reply_weight * count_bits(replies);
}

#endif
