/* The evaluator's verdict on a position, and what follows from it for a given bound. */
#ifndef OUTFLANK_ORDER_EVALUATION_H
#define OUTFLANK_ORDER_EVALUATION_H

#include "order/weights.h"

/* Alpha is always odd, so this can stand for none. */
enum { NO_ALPHA = 0 };

typedef struct Evaluation {
    int16_t value;  /* the likely score */
    int16_t spread; /* the standard deviation of its error */
    /* Logs of the nodes needed to prove the score below alpha, and above it, supposing that it is.
     * The first is 0 only if stable discs prove it at once. */
    int16_t costs[2];
} Evaluation;

/* What the large evaluator reads of one playable square. */
typedef struct SquareInputs {
    int32_t rows[ROWS_TO_A_SQUARE];
    int32_t turn;
} SquareInputs;

/* The lowest values of a shortfall, which is how many stable discs a side lacks: see inputs.h. */
enum { NOT_COUNTED, ENOUGH_STABLE };

/* All that the evaluator reads of a position whose mover has a move, for the trainer. */
typedef struct Inputs {
    int16_t numbers[NUMBERS];
    int mobility_rows[2];
    int shortfalls[2];
    int square_count;
    SquareInputs squares[64];
} Inputs;

/* The bound layer's two numeric inputs, scaled like activations. */
ALWAYS_INLINE int16_t margin_input(int alpha, int value) {
    return (int16_t)((alpha * DISC - value) / 2);
}

ALWAYS_INLINE int16_t alpha_input(int alpha) {
    return (int16_t)(alpha * DISC / 4);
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

/* Minus the log of the chance that the score is below a bound that lies `margin` above the value,
 * if errors are logistic with the given scale. */
ALWAYS_INLINE int proof_risk(int margin, int scale) {
    return add_logs(0, max_int(-64 * NAT, min_int(-NAT * margin / scale, 64 * NAT)));
}

#endif
