#include "train/network.h"

#include <math.h>
#include <string.h>

/* Training is several times quicker with wide registers, where the loader can choose them. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WIDE __attribute__((target_clones("fma", "default")))
#else
#define WIDE
#endif

enum { USED_OUTPUTS = OUTPUT_RELIEF + 1 };

/* Damps the first steps of a row, so that a rare pattern is not fitted to its few samples. */
#define PRIOR_SQUARES 20.0f

/* Eight floats of an array, which the compiler keeps in one or two registers. */
typedef float Eight __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(32)));

#define EIGHT(floats, at) (*(Eight *)((floats) + (at)))
// NOLINTBEGIN(bugprone-macro-parentheses): `at` is declared here
#define EACH_EIGHT(at, count) \
    UNROLLED                  \
    for (int at = 0; (at) < (count); (at) += 8)
// NOLINTEND(bugprone-macro-parentheses)

ALWAYS_INLINE void add_scaled(float *to, const float *from, float scale, int count) {
    EACH_EIGHT (i, count) {
        EIGHT(to, i) += scale * EIGHT(from, i);
    }
}

ALWAYS_INLINE float dot(const float *a, const float *b, int count) {
    Eight sums = {0};
    EACH_EIGHT (i, count) {
        sums += EIGHT(a, i) * EIGHT(b, i);
    }
    return ((sums[0] + sums[4]) + (sums[1] + sums[5])) +
           ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

/* Keeps the values whose unit is on, and zeroes the others. */
ALWAYS_INLINE void gate(float *to, const float *values, const float *units, int count) {
    EACH_EIGHT (i, count) {
        EIGHT(to, i) = (Eight)((Mask)EIGHT(values, i) & (EIGHT(units, i) > 0));
    }
}

ALWAYS_INLINE void rectify(float *values, int count) {
    gate(values, values, values, count);
}

WIDE void network_forward(const FloatTrunk *trunk, const FloatHead *head, const Inputs *inputs,
                          Activations *out) {
    const HeadParameters *layers = &head->named;
    float base[ROW_WIDTH];
    memcpy(base, layers->trunk_bias, sizeof base);
    add_scaled(base, trunk->rows[inputs->rows[PATTERNS]], 1, ROW_WIDTH);
    add_scaled(base, trunk->rows[inputs->rows[PATTERNS + 1]], 1, ROW_WIDTH);
    memset(out->pooled, 0, sizeof out->pooled);
    for (int turn = 0; turn < TURNS; turn++) {
        float sums[ROW_WIDTH] = {0};
        for (int shape = 0; shape < SHAPES; shape++)
            add_scaled(sums, trunk->rows[inputs->rows[TURNS * shape + turn]], 1, ROW_WIDTH);
        add_scaled(sums, base, 1, HALF_ROW);
        rectify(sums, HALF_ROW);
        memcpy(out->corners[turn], sums, sizeof out->corners[turn]);
        add_scaled(out->pooled, sums, 1, ROW_WIDTH);
    }
    add_scaled(out->pooled + HALF_ROW, base + HALF_ROW, 1, HALF_ROW);
    rectify(out->pooled + HALF_ROW, HALF_ROW);

    float hidden[HIDDEN];
    memcpy(hidden, layers->hidden_bias, sizeof hidden);
    for (int i = 0; i < ROW_WIDTH; i++)
        add_scaled(hidden, layers->hidden[i], out->pooled[i], HIDDEN);
    rectify(hidden, HIDDEN);
    memcpy(out->hidden, hidden, sizeof hidden);
    for (int i = 0; i < USED_OUTPUTS; i++)
        out->outputs[i] = layers->output_bias[i] + dot(layers->output[i], hidden, HIDDEN);
}

ALWAYS_INLINE void step_row(FloatTrunk *trunk, int row, const float *slopes, float square,
                            float rate) {
    float step = rate / sqrtf(PRIOR_SQUARES + (trunk->gradient_squares[row] += square));
    EACH_EIGHT (i, ROW_WIDTH) {
        /* A step that would leave the range of the stored weights is not taken. */
        Eight change = step * EIGHT(slopes, i);
        Eight moved = EIGHT(trunk->rows[row], i) - change;
        EIGHT(trunk->rows[row], i) -= (Eight)((Mask)change & (moved * moved < 0.99f));
    }
}

WIDE void network_backward(FloatTrunk *trunk, const FloatHead *head, const Inputs *inputs,
                           const Activations *in, const float slopes[OUTPUTS], float trunk_rate,
                           FloatHead *total) {
    const HeadParameters *layers = &head->named;
    HeadParameters *gradient = &total->named;
    float at_outputs[HIDDEN] = {0};
    for (int i = 0; i < USED_OUTPUTS; i++) {
        gradient->output_bias[i] += slopes[i];
        add_scaled(gradient->output[i], in->hidden, slopes[i], HIDDEN);
        add_scaled(at_outputs, layers->output[i], slopes[i], HIDDEN);
    }
    float at_hidden[HIDDEN];
    gate(at_hidden, at_outputs, in->hidden, HIDDEN);
    add_scaled(gradient->hidden_bias, at_hidden, 1, HIDDEN);
    float at_pooled[ROW_WIDTH];
    for (int i = 0; i < ROW_WIDTH; i++) {
        add_scaled(gradient->hidden[i], at_hidden, in->pooled[i], HIDDEN);
        at_pooled[i] = dot(layers->hidden[i], at_hidden, HIDDEN);
    }

    float at_row[ROW_WIDTH];
    float at_base[ROW_WIDTH] = {0};
    gate(at_row + HALF_ROW, at_pooled + HALF_ROW, in->pooled + HALF_ROW, HALF_ROW);
    add_scaled(at_base + HALF_ROW, at_row + HALF_ROW, 1, HALF_ROW);
    for (int turn = 0; turn < TURNS; turn++) {
        gate(at_row, at_pooled, in->corners[turn], HALF_ROW);
        add_scaled(at_base, at_row, 1, HALF_ROW);
        float square = dot(at_row, at_row, ROW_WIDTH);
        for (int shape = 0; shape < SHAPES; shape++)
            step_row(trunk, inputs->rows[TURNS * shape + turn], at_row, square, trunk_rate);
    }
    float square = dot(at_base, at_base, ROW_WIDTH);
    step_row(trunk, inputs->rows[PATTERNS], at_base, square, trunk_rate);
    step_row(trunk, inputs->rows[PATTERNS + 1], at_base, square, trunk_rate);
    add_scaled(gradient->trunk_bias, at_base, 1, ROW_WIDTH);
}
