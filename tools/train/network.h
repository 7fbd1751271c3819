/* The evaluator of order/weights.h in floating point, with its gradient. Activations are scaled
 * by ACTIVATION_ONE, so an output of 1 is 8 discs, or one NAT. */
#ifndef OUTFLANK_TRAIN_NETWORK_H
#define OUTFLANK_TRAIN_NETWORK_H

#include "base/random.h"
#include "order/evaluation.h"

/* Training is several times quicker with wide registers, where the loader can choose them. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define WIDE __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define WIDE
#endif

typedef struct HeadParameters {
    float trunk_bias[POOLED];
    float hidden[POOLED][HIDDEN];
    float hidden_bias[HIDDEN];
    float output[HIDDEN][OUTPUTS];
    float output_bias[OUTPUTS];
    float bound[2][OUTPUTS];
    float shortfall[2][SHORTFALLS][OUTPUTS];
    float cost[2][OUTPUTS];
    float cost_bias[COSTS];
} HeadParameters;

enum { HEAD_PARAMETERS = sizeof(HeadParameters) / sizeof(float) };

typedef union FloatHead {
    _Alignas(CACHE_LINE) HeadParameters named;
    float all[HEAD_PARAMETERS];
} FloatHead;

/* A small trunk uses the first TRUNK_ROWS slices. */
typedef struct FloatTrunk {
    _Alignas(CACHE_LINE) float slices[LARGE_SLICES][SLICE];
    float gradient_squares[LARGE_SLICES]; /* summed, so that often-seen rows take smaller steps */
} FloatTrunk;

typedef struct Network {
    Size size;
    FloatTrunk *trunk;
    const HeadParameters *head;
} Network;

typedef struct Activations {
    float squares[64][SLICE];
    float corners[2][TURNS][HALF_SLICE];
    float pooled[POOLED];
    float hidden[HIDDEN];
    float outputs[OUTPUTS];
    float bound_inputs[2];
    float bound_units[OUTPUTS];
    float costs[2];
} Activations;

/* The slopes of the loss. */
typedef struct Slopes {
    float value, spread, costs[2];
} Slopes;

void network_prefetch(Network network, const Inputs *inputs);
void network_forward(Network network, const Inputs *inputs, int alpha, Activations *out);

/* Adds the head's gradient to `gradient`, and steps the rows of the trunk. */
void network_backward(Network network, const Inputs *inputs, const Activations *in, Slopes slopes,
                      float trunk_rate, HeadParameters *gradient);

void head_randomise(HeadParameters *head, Random *random);
void head_to_floats(HeadParameters *floats, const Head *head);
void head_from_floats(Head *head, const HeadParameters *floats);
void trunk_to_floats(FloatTrunk *floats, const Slice *trunk, size_t slices);
void trunk_from_floats(Slice *trunk, const FloatTrunk *floats, size_t slices);

#endif
