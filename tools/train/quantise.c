/* Between the integer weights and the floats of network.h. */
#include <math.h>
#include <string.h>

#include "train/network.h"

#define WEIGHT_ONE ((float)(1 << WEIGHT_SHIFT))
#define FIRST_WEIGHT_ONE (WEIGHT_ONE * ACTIVATION_ONE / TRUNK_ONE)
#define BIAS_ONE (WEIGHT_ONE * ACTIVATION_ONE)

/* The evaluator's shift rounds down; this makes it round to nearest. */
enum { ROUNDING = 1 << (WEIGHT_SHIFT - 1) };

static void randomise(float *weights, size_t bytes, float largest, Random *random) {
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        weights[i] = largest * (float)(random_below(random, 257) - 128) / 128;
}

void head_randomise(HeadParameters *head, Random *random) {
    *head = (HeadParameters){.cost_bias = {3, 3}};
    randomise((float *)head->hidden, sizeof head->hidden, 0.16f, random);
    randomise((float *)head->output, sizeof head->output, 0.25f, random);
    randomise((float *)head->bound, sizeof head->bound, 0.5f, random);
    randomise((float *)head->cost, sizeof head->cost, 0.25f, random);
    for (int i = 0; i < POOLED; i++)
        head->trunk_bias[i] = i < POOLED - SLICE ? 0.125f : 0.03f;
    for (int i = 0; i < HIDDEN; i++)
        head->hidden_bias[i] = 0.5f;
    for (int i = OUTPUT_SPREAD; i < OUTPUTS; i++)
        head->output_bias[i] = 1;
}

/* One description of the layout serves both directions. */
typedef enum Direction { TO_FLOATS, TO_INTEGERS } Direction;

static void convert_word(Direction direction, int16_t *word, float *number, float one) {
    if (direction == TO_FLOATS)
        *number = (float)*word / one;
    else
        *word = (int16_t)lrintf(fmaxf(INT16_MIN, fminf(INT16_MAX, *number * one)));
}

static void convert_biases(Direction direction, int32_t *biases, float *numbers, int count) {
    for (int i = 0; i < count; i++)
        if (direction == TO_FLOATS)
            numbers[i] = (float)(biases[i] - ROUNDING) / BIAS_ONE;
        else
            biases[i] = (int32_t)lrintf(numbers[i] * BIAS_ONE) + ROUNDING;
}

static void convert_head(Direction direction, Head *head, HeadParameters *floats) {
    convert_biases(direction, head->hidden_bias, floats->hidden_bias, HIDDEN);
    convert_biases(direction, head->output_bias, floats->output_bias, OUTPUTS);
    convert_biases(direction, head->cost_bias, floats->cost_bias, COSTS);
    for (int i = 0; i < POOLED; i++) {
        convert_word(direction, &head->trunk_bias[i], &floats->trunk_bias[i], TRUNK_ONE);
        for (int unit = 0; unit < HIDDEN; unit++)
            convert_word(direction, &head->hidden[i / 2][unit][i % 2], &floats->hidden[i][unit],
                         FIRST_WEIGHT_ONE);
    }
    for (int unit = 0; unit < OUTPUTS; unit++) {
        for (int i = 0; i < HIDDEN; i++)
            convert_word(direction, &head->output[i / 2][unit][i % 2], &floats->output[i][unit],
                         WEIGHT_ONE);
        for (int i = 0; i < 2; i++) {
            convert_word(direction, &head->bound[unit][i], &floats->bound[i][unit], WEIGHT_ONE);
            convert_word(direction, &head->cost[unit / 2][i][unit % 2], &floats->cost[i][unit],
                         WEIGHT_ONE);
            for (int lacking = 0; lacking < SHORTFALLS; lacking++)
                convert_word(direction, &head->shortfall[i][lacking][unit],
                             &floats->shortfall[i][lacking][unit], ACTIVATION_ONE);
        }
    }
}

void head_to_floats(HeadParameters *floats, const Head *head) {
    convert_head(TO_FLOATS, (Head *)head, floats);
}

void head_from_floats(Head *head, const HeadParameters *floats) {
    convert_head(TO_INTEGERS, head, (HeadParameters *)floats);
}

void trunk_to_floats(FloatTrunk *floats, const Slice *trunk, size_t slices) {
    for (size_t slice = 0; slice < slices; slice++)
        for (int i = 0; i < SLICE; i++)
            floats->slices[slice][i] = (float)trunk[slice][i] / TRUNK_ONE;
}

/* Training keeps the floats in range. The offset makes the conversion round to nearest. */
WIDE void trunk_from_floats(Slice *restrict trunk, const FloatTrunk *floats, size_t slices) {
    for (size_t slice = 0; slice < slices; slice++)
        for (int i = 0; i < SLICE; i++)
            trunk[slice][i] = (int8_t)((int)(floats->slices[slice][i] * TRUNK_ONE + 128.5f) - 128);
}
