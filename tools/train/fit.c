#include "train/fit.h"

#include <math.h>
#include <string.h>

enum { SMALL_TRUNK = LARGE_TRUNKS, HEAD_BATCH = 128 };

#define TRUNK_RATE 0.55f
#define HEAD_RATE 0.002f
/* The weights of the other losses, against that of the value. */
#define COST_SHARE 0.6f
#define SPREAD_SHARE 0.3f
#define LARGEST_EXCESS 1.5f /* of a log cost over its guess */
#define LARGEST_SLOPE 2.0f  /* wild errors count linearly */
#define COST_OF_TWO_EMPTIES 1.3f

void fit_from_nothing(Fit *fit, uint64_t seed) {
    head_randomise(&fit->large[0].head.named, &(Random){seed});
    fit->small[0] = fit->small[1] = fit->large[1] = fit->large[0];
    fit->most_empties = FIRST_HEAD + 1;
}

void fit_from_weights(Fit *fit, const Weights *weights) {
    for (int i = 0; i < LARGE_TRUNKS; i++)
        trunk_to_floats(&fit->trunks[i], weights->large_trunks[i].slices, LARGE_SLICES);
    trunk_to_floats(&fit->trunks[SMALL_TRUNK], weights->small_trunk, TRUNK_ROWS);
    for (int i = 0; i <= LAST_HEAD - FIRST_HEAD; i++)
        head_to_floats(&fit->large[i].head.named, &weights->large_heads[i]);
    for (int i = 0; i <= LAST_SMALL_HEAD - FIRST_HEAD; i++)
        head_to_floats(&fit->small[i].head.named, &weights->small_heads[i]);
    fit->most_empties = LAST_HEAD;
}

void fit_to_weights(const Fit *fit, Weights *weights) {
    for (int i = 0; i <= trunk_index(fit->most_empties); i++)
        trunk_from_floats(weights->large_trunks[i].slices, &fit->trunks[i], LARGE_SLICES);
    trunk_from_floats(weights->small_trunk, &fit->trunks[SMALL_TRUNK], TRUNK_ROWS);
    for (int i = 0; i <= LAST_HEAD - FIRST_HEAD; i++)
        head_from_floats(&weights->large_heads[i], &fit->large[i].head.named);
    for (int i = 0; i <= LAST_SMALL_HEAD - FIRST_HEAD; i++)
        head_from_floats(&weights->small_heads[i], &fit->small[i].head.named);
}

static void copy_upwards(Learner *learner) {
    *learner = learner[-2];
    for (int i = 0; i < 2; i++)
        learner->head.named.cost_bias[i] += COST_OF_TWO_EMPTIES;
}

void fit_extend(Fit *fit, int most_empties) {
    while (fit->most_empties < most_empties) {
        int empties = ++fit->most_empties;
        copy_upwards(&fit->large[empties - FIRST_HEAD]);
        if (empties <= LAST_SMALL_HEAD)
            copy_upwards(&fit->small[empties - FIRST_HEAD]);
        FloatTrunk *trunk = &fit->trunks[trunk_index(empties)];
        if (trunk_index(empties) != trunk_index(empties - 1))
            memcpy(trunk, trunk - 1, sizeof *trunk);
    }
}

WIDE static void step_head(Learner *learner, float rate) {
    learner->batched = 0;
    learner->steps++;
    rate *= fminf(1, (float)learner->steps / 200); /* until the averages mean something */
    float share = 1.0f / HEAD_BATCH;
    for (int i = 0; i < HEAD_PARAMETERS; i++) {
        float slope = learner->gradient.all[i] * share + 1e-12f; /* never a slow denormal */
        learner->gradient.all[i] = 0;
        learner->mean.all[i] += 0.1f * (slope - learner->mean.all[i]);
        learner->square.all[i] += 0.005f * (slope * slope - learner->square.all[i]);
        learner->head.all[i] -=
            rate * learner->mean.all[i] / (sqrtf(learner->square.all[i]) + 1e-5f);
    }
}

static float limited(float slope, float limit) {
    slope = slope < limit ? slope : limit;
    return slope > -limit ? slope : -limit;
}

static Slopes loss_slopes(const Sample *sample, const Inputs *inputs, const Activations *outputs) {
    const float highest = (float)MAX_SCORE * DISC / ACTIVATION_ONE;
    float label = limited(sample->value / ACTIVATION_ONE, highest);
    float value = outputs->outputs[OUTPUT_VALUE];
    float error = limited(value, highest) - label;
    /* The spread is at rest where its square is the mean of these variances. */
    float variance = error * error + sample->variance / (ACTIVATION_ONE * ACTIVATION_ONE);
    float spread = outputs->outputs[OUTPUT_SPREAD];
    float excess = (spread * fabsf(spread) - variance) / (2 * fabsf(spread) + 0.2f);
    Slopes slopes = {.value = limited(error, LARGEST_SLOPE),
                     .spread = SPREAD_SHARE * limited(excess, 2 * LARGEST_SLOPE)};
    /* A gamma loss, whose best guess is the mean of the nodes: proofs add those up. */
    for (int i = 0; i < 2; i++)
        if (sample->costs[i] != NO_COST && inputs->shortfalls[i] != ENOUGH_STABLE) {
            float over = (float)sample->costs[i] / NAT - outputs->costs[i];
            slopes.costs[i] =
                COST_SHARE * (1 - expf(over < LARGEST_EXCESS ? over : LARGEST_EXCESS));
        }
    return slopes;
}

static void learn(Network network, Learner *learner, const Sample *sample, const Inputs *inputs,
                  float pace) {
    Activations activations;
    network.head = &learner->head.named;
    network_forward(network, inputs, sample->alpha, &activations);
    network_backward(network, inputs, &activations, loss_slopes(sample, inputs, &activations),
                     TRUNK_RATE * pace, &learner->gradient.named);
    if (++learner->batched == HEAD_BATCH)
        step_head(learner, HEAD_RATE * pace);
}

static void fit_trunk(Fit *fit, int trunk, const Routines *routines, const Sample *samples,
                      size_t count, float pace) {
    Network network = {.size = trunk == SMALL_TRUNK ? SMALL : LARGE, .trunk = &fit->trunks[trunk]};
    Learner *learners = trunk == SMALL_TRUNK ? fit->small : fit->large;
    for (const Sample *sample = samples; sample < samples + count; sample++) {
        int empties = board_empties(sample->board);
        if (trunk == SMALL_TRUNK ? empties > LAST_SMALL_HEAD : trunk_index(empties) != trunk)
            continue;
        Inputs inputs;
        routines->inputs(sample->board, sample->alpha, &inputs);
        network_prefetch(network, &inputs);
        learn(network, &learners[empties - FIRST_HEAD], sample, &inputs, pace);
    }
}

void fit_samples(Fit *fit, const Trainer *trainer, const Sample *samples, size_t count,
                 float pace) {
#pragma omp parallel for num_threads(trainer->thread_count) schedule(dynamic)
    for (int trunk = 0; trunk <= SMALL_TRUNK; trunk++)
        fit_trunk(fit, trunk, trainer->threads->routines, samples, count, pace);
}
