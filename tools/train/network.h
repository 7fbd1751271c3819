/* The evaluator of order/weights.h in floating point, with its gradient. Activations are scaled
 * by ACTIVATION_ONE, so an output of 1 is 8 discs, or one NAT. */
#ifndef OUTFLANK_TRAIN_NETWORK_H
#define OUTFLANK_TRAIN_NETWORK_H

#include "base/random.h"
#include "order/evaluation.h"

typedef struct HeadParameters {
    float trunk_bias[ROW_WIDTH];
    float hidden[ROW_WIDTH][HIDDEN];
    float hidden_bias[HIDDEN];
    float output[OUTPUTS][HIDDEN];
    float output_bias[OUTPUTS];
} HeadParameters;

enum { HEAD_PARAMETERS = sizeof(HeadParameters) / sizeof(float) };

typedef union FloatHead {
    _Alignas(CACHE_LINE) HeadParameters named;
    float all[HEAD_PARAMETERS];
} FloatHead;

typedef struct FloatTrunk {
    _Alignas(CACHE_LINE) float rows[TRUNK_ROWS][ROW_WIDTH];
    float gradient_squares[TRUNK_ROWS]; /* summed, so that often-seen rows take smaller steps */
} FloatTrunk;

/* The trunk rows that a position picks: its patterns, then its two move counts. */
typedef struct Inputs {
    int rows[PATTERNS + 2];
} Inputs;

typedef struct Activations {
    float corners[TURNS][HALF_ROW];
    float pooled[ROW_WIDTH];
    float hidden[HIDDEN];
    float outputs[OUTPUTS];
} Activations;

void network_forward(const FloatTrunk *trunk, const FloatHead *head, const Inputs *inputs,
                     Activations *out);

/* Given the loss's slope at each output, adds the head's gradient to `total` and steps the trunk
 * rows. */
void network_backward(FloatTrunk *trunk, const FloatHead *head, const Inputs *inputs,
                      const Activations *in, const float slopes[OUTPUTS], float trunk_rate,
                      FloatHead *total);

void head_randomise(Head *head, Random *random);
void head_to_floats(FloatHead *floats, const Head *head);
void head_from_floats(Head *head, const FloatHead *floats);
void trunk_to_floats(FloatTrunk *floats, const Trunk *trunk);
void trunk_from_floats(Trunk *trunk, const FloatTrunk *floats);

#endif
