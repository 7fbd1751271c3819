#include "train/network.h"

#include <math.h>
#include <string.h>

/* Damps the first steps of a row, so that a rare pattern is not fitted to its few samples. */
#define PRIOR_SQUARES 20.0f

/* What is left of a row's past gradients after each step, since the labels move. */
#define MEMORY 0.9999f

/* A position has three times as many rows of squares as of patterns. */
#define SQUARE_RATE 0.3f

enum { SQUARE_POOL = POOLED - SLICE };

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

/* Adds a slice as the integer evaluator has it, so that training allows for the rounding. */
ALWAYS_INLINE void add_rounded(float *to, const float *slice) {
    const float coarse = 3.0f * (1 << 22) / TRUNK_ONE; /* its last bit is one step of a weight */
    EACH_EIGHT (i, SLICE) {
        EIGHT(to, i) += EIGHT(slice, i) + coarse - coarse;
    }
}

ALWAYS_INLINE void copy(float *to, const float *from, int count) {
    EACH_EIGHT (i, count) {
        EIGHT(to, i) = EIGHT(from, i);
    }
}

ALWAYS_INLINE float dot(const float *a, const float *b, int count) {
    Eight sums = {0};
    EACH_EIGHT (i, count) {
        sums += EIGHT(a, i) * EIGHT(b, i);
    }
    sums += __builtin_shufflevector(sums, sums, 4, 5, 6, 7, 0, 1, 2, 3);
    sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1, 6, 7, 4, 5);
    return sums[0] + sums[1];
}

/* Keeps the values whose unit is on, and zeroes the others. */
ALWAYS_INLINE void gate(float *to, const float *values, const float *units, int count) {
    EACH_EIGHT (i, count) {
        EIGHT(to, i) = (Eight)((Mask)EIGHT(values, i) & (EIGHT(units, i) > 0));
    }
}

ALWAYS_INLINE int slices_of(Network network) {
    return network.size == LARGE ? 2 : 1;
}

ALWAYS_INLINE int pattern_slice(Network network, const Inputs *inputs, int pattern, int slice) {
    return (first_row(pattern / TURNS) + inputs->numbers[pattern]) * slices_of(network) + slice;
}

ALWAYS_INLINE int mobility_slice(Network network, const Inputs *inputs, int side, int slice) {
    return inputs->mobility_rows[side] * slices_of(network) + slice;
}

ALWAYS_INLINE int square_count(Network network, const Inputs *inputs) {
    return network.size == LARGE ? inputs->square_count : 0;
}

ALWAYS_INLINE void prefetch_slice(const FloatTrunk *trunk, int slice) {
    prefetch(trunk->slices[slice]);
    prefetch(trunk->slices[slice] + HALF_SLICE);
    prefetch(&trunk->gradient_squares[slice]);
}

void network_prefetch(Network network, const Inputs *inputs) {
    for (int pattern = 0; pattern < PATTERNS; pattern++)
        for (int slice = 0; slice < slices_of(network); slice++)
            prefetch_slice(network.trunk, pattern_slice(network, inputs, pattern, slice));
    for (int square = 0; square < square_count(network, inputs); square++)
        for (int line = 0; line < LINES_TO_A_SQUARE; line++)
            prefetch_slice(network.trunk, FIRST_SQUARE_SLICE + inputs->squares[square].rows[line]);
}

ALWAYS_INLINE void pool_squares(Network network, const Inputs *inputs, Activations *out) {
    float *pooled = out->pooled + SQUARE_POOL;
    for (int square = 0; square < square_count(network, inputs); square++) {
        const SquareInputs *input = &inputs->squares[square];
        float sums[SLICE] = {0};
        add_rounded(sums, network.head->trunk_bias + SQUARE_POOL);
        for (int row = 0; row < ROWS_TO_A_SQUARE; row++)
            add_rounded(sums, network.trunk->slices[FIRST_SQUARE_SLICE + input->rows[row]]);
        gate(sums, sums, sums, SLICE);
        copy(out->squares[square], sums, SLICE);
        add_scaled(out->corners[0][input->turn], sums, 1, HALF_SLICE);
        add_scaled(pooled, sums + HALF_SLICE, 1, HALF_SLICE);
        EACH_EIGHT (i, HALF_SLICE) {
            Eight unit = EIGHT(sums + HALF_SLICE, i);
            Eight most = EIGHT(pooled + HALF_SLICE, i);
            Mask above = unit > most;
            EIGHT(pooled + HALF_SLICE, i) = (Eight)(((Mask)unit & above) | ((Mask)most & ~above));
        }
    }
}

ALWAYS_INLINE void pool_patterns(Network network, const Inputs *inputs, int slice,
                                 Activations *out) {
    float *pooled = out->pooled + (size_t)slice * SLICE;
    float base[SLICE] = {0};
    add_rounded(base, network.head->trunk_bias + (size_t)slice * SLICE);
    for (int side = 0; side < 2; side++)
        add_rounded(base, network.trunk->slices[mobility_slice(network, inputs, side, slice)]);
    for (int turn = 0; turn < TURNS; turn++) {
        float sums[SLICE] = {0};
        UNROLLED
        for (int shape = 0; shape < SHAPES; shape++) {
            int row = pattern_slice(network, inputs, TURNS * shape + turn, slice);
            add_rounded(sums, network.trunk->slices[row]);
        }
        add_scaled(sums, base, 1, HALF_SLICE);
        add_scaled(sums, out->corners[slice][turn], 1, HALF_SLICE);
        gate(sums, sums, sums, HALF_SLICE);
        copy(out->corners[slice][turn], sums, HALF_SLICE);
        add_scaled(pooled, sums, 1, SLICE);
    }
    add_scaled(pooled + HALF_SLICE, base + HALF_SLICE, 1, HALF_SLICE);
    gate(pooled + HALF_SLICE, pooled + HALF_SLICE, pooled + HALF_SLICE, HALF_SLICE);
}

ALWAYS_INLINE void run_layer(float *units, int count, const float *inputs, int input_count,
                             const float *weights, const float *bias) {
    float sums[HIDDEN];
    copy(sums, bias, count);
    for (int i = 0; i < input_count; i++)
        add_scaled(sums, weights + (size_t)i * count, inputs[i], count);
    copy(units, sums, count);
}

ALWAYS_INLINE int pooled_count(Network network) {
    return network.size == LARGE ? POOLED : SLICE;
}

WIDE void network_forward(Network network, const Inputs *inputs, int alpha, Activations *out) {
    const HeadParameters *head = network.head;
    memset(out->corners, 0, sizeof out->corners);
    memset(out->pooled, 0, sizeof out->pooled);
    pool_squares(network, inputs, out);
    for (int slice = 0; slice < slices_of(network); slice++)
        pool_patterns(network, inputs, slice, out);
    run_layer(out->hidden, HIDDEN, out->pooled, pooled_count(network), (const float *)head->hidden,
              head->hidden_bias);
    gate(out->hidden, out->hidden, out->hidden, HIDDEN);
    run_layer(out->outputs, OUTPUTS, out->hidden, HIDDEN, (const float *)head->output,
              head->output_bias);

    int value = clamp_int((int)(out->outputs[OUTPUT_VALUE] * ACTIVATION_ONE), -MAX_SCORE * DISC,
                          MAX_SCORE * DISC);
    out->bound_inputs[0] = (float)margin_input(alpha, value) / ACTIVATION_ONE;
    out->bound_inputs[1] = (float)alpha_input(alpha) / ACTIVATION_ONE;
    float *units = out->bound_units;
    run_layer(units, OUTPUTS, out->bound_inputs, 2, (const float *)head->bound, out->outputs);
    for (int i = 0; i < 2; i++)
        add_scaled(units, head->shortfall[i][inputs->shortfalls[i]], 1, OUTPUTS);
    gate(units, units, units, OUTPUTS);
    for (int i = 0; i < 2; i++)
        out->costs[i] = head->cost_bias[i] + dot(head->cost[i], units, OUTPUTS);
}

/* AdaGrad, with one step size to a slice. */
ALWAYS_INLINE void step_slice(FloatTrunk *trunk, int slice, const float *slopes, float square,
                              float rate) {
    float *squares = &trunk->gradient_squares[slice];
    *squares = *squares * MEMORY + square + 1e-12f; /* never a slow denormal */
    float step = rate / sqrtf(PRIOR_SQUARES + *squares);
    EACH_EIGHT (i, SLICE) {
        /* A step that would leave the range of the stored weights is not taken. */
        Eight change = step * EIGHT(slopes, i);
        Eight moved = EIGHT(trunk->slices[slice], i) - change;
        EIGHT(trunk->slices[slice], i) -= (Eight)((Mask)change & (moved * moved < 0.95f));
    }
}

ALWAYS_INLINE void step_patterns(Network network, const Inputs *inputs, const Activations *in,
                                 int slice, const float *at_pooled, float rate, float *at_bias) {
    const float *pooled = in->pooled + (size_t)slice * SLICE;
    float at_row[SLICE];
    float at_base[SLICE] = {0};
    gate(at_row + HALF_SLICE, at_pooled + HALF_SLICE, pooled + HALF_SLICE, HALF_SLICE);
    copy(at_base + HALF_SLICE, at_row + HALF_SLICE, HALF_SLICE);
    for (int turn = 0; turn < TURNS; turn++) {
        gate(at_row, at_pooled, in->corners[slice][turn], HALF_SLICE);
        add_scaled(at_base, at_row, 1, HALF_SLICE);
        float square = dot(at_row, at_row, SLICE);
        UNROLLED
        for (int shape = 0; shape < SHAPES; shape++)
            step_slice(network.trunk, pattern_slice(network, inputs, TURNS * shape + turn, slice),
                       at_row, square, rate);
    }
    for (int side = 0; side < 2; side++)
        step_slice(network.trunk, mobility_slice(network, inputs, side, slice), at_base,
                   dot(at_base, at_base, SLICE), rate);
    add_scaled(at_bias, at_base, 1, SLICE);
}

ALWAYS_INLINE void step_squares(Network network, const Inputs *inputs, const Activations *in,
                                const float *at_pooled, float rate, float *at_bias) {
    const float *at_sum = at_pooled + SQUARE_POOL;
    const float *most = in->pooled + SQUARE_POOL + HALF_SLICE;
    for (int square = 0; square < square_count(network, inputs); square++) {
        const SquareInputs *input = &inputs->squares[square];
        const float *units = in->squares[square];
        float at_row[SLICE];
        gate(at_row, at_pooled, in->corners[0][input->turn], HALF_SLICE);
        EACH_EIGHT (i, HALF_SLICE) {
            Mask is_most = EIGHT(units + HALF_SLICE, i) >= EIGHT(most, i);
            EIGHT(at_row + HALF_SLICE, i) =
                EIGHT(at_sum, i) + (Eight)((Mask)EIGHT(at_sum + HALF_SLICE, i) & is_most);
        }
        gate(at_row, at_row, units, SLICE);
        float length = dot(at_row, at_row, SLICE);
        for (int row = 0; row < ROWS_TO_A_SQUARE; row++)
            if (input->rows[row] != BLANK_ROWS)
                step_slice(network.trunk, FIRST_SQUARE_SLICE + input->rows[row], at_row, length,
                           rate);
        add_scaled(at_bias, at_row, 1, SLICE);
    }
}

ALWAYS_INLINE void run_layer_back(const float *at_units, int count, const float *inputs,
                                  int input_count, const float *weights, float *at_weights,
                                  float *at_inputs) {
    float slopes[HIDDEN];
    copy(slopes, at_units, count);
    for (int i = 0; i < input_count; i++) {
        add_scaled(at_weights + (size_t)i * count, slopes, inputs[i], count);
        at_inputs[i] = dot(weights + (size_t)i * count, slopes, count);
    }
}

WIDE void network_backward(Network network, const Inputs *inputs, const Activations *in,
                           Slopes slopes, float trunk_rate, HeadParameters *gradient) {
    const HeadParameters *head = network.head;
    float at_outputs[OUTPUTS] = {0};
    for (int i = 0; i < 2; i++) {
        gradient->cost_bias[i] += slopes.costs[i];
        add_scaled(gradient->cost[i], in->bound_units, slopes.costs[i], OUTPUTS);
        add_scaled(at_outputs, head->cost[i], slopes.costs[i], OUTPUTS);
    }
    gate(at_outputs, at_outputs, in->bound_units, OUTPUTS);
    for (int i = 0; i < 2; i++) {
        add_scaled(gradient->bound[i], at_outputs, in->bound_inputs[i], OUTPUTS);
        add_scaled(gradient->shortfall[i][inputs->shortfalls[i]], at_outputs, 1, OUTPUTS);
    }
    /* The costs may read the value and the spread, but not bend them. */
    at_outputs[OUTPUT_VALUE] = slopes.value;
    at_outputs[OUTPUT_SPREAD] = slopes.spread;
    add_scaled(gradient->output_bias, at_outputs, 1, OUTPUTS);

    float at_hidden[HIDDEN];
    run_layer_back(at_outputs, OUTPUTS, in->hidden, HIDDEN, (const float *)head->output,
                   (float *)gradient->output, at_hidden);
    gate(at_hidden, at_hidden, in->hidden, HIDDEN);
    add_scaled(gradient->hidden_bias, at_hidden, 1, HIDDEN);
    float at_pooled[POOLED] = {0};
    run_layer_back(at_hidden, HIDDEN, in->pooled, pooled_count(network),
                   (const float *)head->hidden, (float *)gradient->hidden, at_pooled);
    for (size_t slice = 0; slice < (size_t)slices_of(network); slice++)
        step_patterns(network, inputs, in, (int)slice, at_pooled + slice * SLICE, trunk_rate,
                      gradient->trunk_bias + slice * SLICE);
    step_squares(network, inputs, in, at_pooled, trunk_rate * SQUARE_RATE,
                 gradient->trunk_bias + SQUARE_POOL);
}
