/* Between the integer weights and the floats of network.h. */
#include <math.h>
#include <string.h>

#include "train/network.h"

#define WEIGHT_ONE ((float)(1 << WEIGHT_SHIFT))
#define FIRST_WEIGHT_ONE (WEIGHT_ONE * ACTIVATION_ONE / TRUNK_ONE)
#define BIAS_ONE (WEIGHT_ONE * ACTIVATION_ONE)

/* The evaluator's shift rounds down; this makes it round to nearest. */
enum { ROUNDING = 1 << (WEIGHT_SHIFT - 1) };

static int16_t to_word(float value) {
    return (int16_t)lroundf(fmaxf(INT16_MIN, fminf(INT16_MAX, value)));
}

static float from_word(int16_t weight, float one) {
    return (float)weight / one;
}

static float small_weight(Random *random) {
    return (float)(random_below(random, 257) - 128) / 512;
}

void head_randomise(Head *head, Random *random) {
    FloatHead floats = {0};
    HeadParameters *layers = &floats.named;
    for (int input = 0; input < ROW_WIDTH; input++) {
        layers->trunk_bias[input] = 0.125f;
        for (int unit = 0; unit < HIDDEN; unit++)
            layers->hidden[input][unit] = small_weight(random);
    }
    for (int unit = 0; unit < HIDDEN; unit++) {
        layers->hidden_bias[unit] = 0.5f;
        for (int output = 0; output <= OUTPUT_RELIEF; output++)
            layers->output[output][unit] = small_weight(random);
    }
    head_from_floats(head, &floats);
}

void head_to_floats(FloatHead *floats, const Head *head) {
    HeadParameters *to = &floats->named;
    for (int input = 0; input < ROW_WIDTH; input++) {
        to->trunk_bias[input] = (float)head->trunk_bias[input] / TRUNK_ONE;
        for (int unit = 0; unit < HIDDEN; unit++)
            to->hidden[input][unit] =
                from_word(head->hidden[input / 2][unit][input % 2], FIRST_WEIGHT_ONE);
    }
    for (int unit = 0; unit < HIDDEN; unit++) {
        to->hidden_bias[unit] = (float)(head->hidden_bias[unit] - ROUNDING) / BIAS_ONE;
        for (int output = 0; output < OUTPUTS; output++)
            to->output[output][unit] =
                from_word(head->output[unit / 2][output][unit % 2], WEIGHT_ONE);
    }
    for (int output = 0; output < OUTPUTS; output++)
        to->output_bias[output] = (float)(head->output_bias[output] - ROUNDING) / BIAS_ONE;
}

void head_from_floats(Head *head, const FloatHead *floats) {
    const HeadParameters *from = &floats->named;
    for (int input = 0; input < ROW_WIDTH; input++) {
        head->trunk_bias[input] = to_word(from->trunk_bias[input] * TRUNK_ONE);
        for (int unit = 0; unit < HIDDEN; unit++)
            head->hidden[input / 2][unit][input % 2] =
                to_word(from->hidden[input][unit] * FIRST_WEIGHT_ONE);
    }
    for (int unit = 0; unit < HIDDEN; unit++) {
        head->hidden_bias[unit] = (int32_t)lroundf(from->hidden_bias[unit] * BIAS_ONE) + ROUNDING;
        for (int output = 0; output < OUTPUTS; output++)
            head->output[unit / 2][output][unit % 2] =
                to_word(from->output[output][unit] * WEIGHT_ONE);
    }
    for (int output = 0; output < OUTPUTS; output++)
        head->output_bias[output] =
            (int32_t)lroundf(from->output_bias[output] * BIAS_ONE) + ROUNDING;
}

void trunk_to_floats(FloatTrunk *floats, const Trunk *trunk) {
    for (int row = 0; row < TRUNK_ROWS; row++) {
        floats->gradient_squares[row] = 0;
        for (int i = 0; i < ROW_WIDTH; i++)
            floats->rows[row][i] = (float)trunk->rows[row][i] / TRUNK_ONE;
    }
}

void trunk_from_floats(Trunk *trunk, const FloatTrunk *floats) {
    for (int row = 0; row < TRUNK_ROWS; row++)
        for (int i = 0; i < ROW_WIDTH; i++)
            trunk->rows[row][i] = (int8_t)clamp_int(to_word(floats->rows[row][i] * TRUNK_ONE),
                                                    1 - TRUNK_ONE, TRUNK_ONE - 1);
}
