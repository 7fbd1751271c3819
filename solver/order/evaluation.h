/* The evaluator's verdict on a position, and what follows from it for a given bound. */
#ifndef OUTFLANK_ORDER_EVALUATION_H
#define OUTFLANK_ORDER_EVALUATION_H

#include "order/weights.h"

typedef struct Evaluation {
    int16_t value;  /* the likely score */
    int16_t spread; /* its likely error */
    int16_t cost;   /* log of the nodes needed to prove that the score is at most `value` */
    int16_t relief; /* how much `cost` falls for each 16 discs by which the bound is looser */
} Evaluation;

/* Past this margin a looser bound saves no more. */
enum { USEFUL_MARGIN = 48 * DISC };

/* Log of the nodes needed to prove the score below a bound that lies `margin` above its value. */
ALWAYS_INLINE int proof_cost(Evaluation evaluation, int margin) {
    return evaluation.cost - evaluation.relief * clamp_int(margin, 0, USEFUL_MARGIN) / (16 * DISC);
}

/* The log of a sum, from the logs of its two terms. */
ALWAYS_INLINE int add_logs(int a, int b) {
    enum { STEP = NAT / 4, STEPS = 24 };
    static const int16_t excess[STEPS + 2] = {89, 74, 61, 50, 40, 32, 26, 21, 16, 13, 10, 8, 6,
                                              5,  4,  3,  2,  2,  1,  1,  1,  1,  1,  0,  0, 0};
    int gap = min_int(max_int(a - b, b - a), STEPS * STEP);
    const int16_t *near = &excess[gap / STEP];
    return max_int(a, b) + near[0] - (near[0] - near[1]) * (gap % STEP) / STEP;
}

/* Minus the log of the chance that the score is below that bound, if errors are logistic with the
 * given scale. */
ALWAYS_INLINE int proof_risk(int margin, int scale) {
    return add_logs(0, max_int(-64 * NAT, min_int(-NAT * margin / scale, 64 * NAT)));
}

#endif
