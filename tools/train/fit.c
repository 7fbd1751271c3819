#include "train/fit.h"

#include <math.h>

#include "base/memory.h"
#include "board/symmetry.h"
#include "frame/frame.h"
#include "train/network.h"

enum { HEADS = LAST_HEAD - FIRST_HEAD + 1, HEAD_BATCH = 256 };

#define TRUNK_RATE 0.45f
#define HEAD_RATE 0.004f
/* The weights of the other two losses, against that of the value. */
#define COST_SHARE 1.0f
#define SPREAD_SHARE 0.3f
#define LARGEST_EXCESS 1.5f /* of a log cost over its guess */
#define LARGEST_SLOPE 1.5f  /* wild errors count linearly */

/* A head and its state under Adam. */
typedef struct Learner {
    FloatHead head, gradient, mean, square;
    int batched;
    int steps;
} Learner;

typedef struct Fit {
    FloatTrunk trunk;
    Learner learners[HEADS];
} Fit;

static void step_head(Learner *learner, float rate) {
    learner->batched = 0;
    learner->steps++;
    rate *= fminf(1, (float)learner->steps / 200); /* until the averages mean something */
    for (int i = 0; i < HEAD_PARAMETERS; i++) {
        float slope = learner->gradient.all[i] / HEAD_BATCH + 1e-12f; /* never a slow denormal */
        learner->gradient.all[i] = 0;
        learner->mean.all[i] += 0.1f * (slope - learner->mean.all[i]);
        learner->square.all[i] += 0.01f * (slope * slope - learner->square.all[i]);
        learner->head.all[i] -=
            rate * learner->mean.all[i] / (sqrtf(learner->square.all[i]) + 1e-6f);
    }
}

/* The trunk is shared over rotations by design; mirror images have to be shown to it. */
static void find_inputs(const Fit *fit, const Routines *routines, Board board, bool mirrored,
                        Inputs *inputs) {
    if (mirrored)
        board = (Board){mirror_rows(board.own), mirror_rows(board.other)};
    Bits moves = routines->moves(board);
    Bits other_moves = routines->moves(board_after_pass(board));
    int16_t numbers[PATTERNS];
    routines->patterns(board, moves, other_moves, numbers);
    for (int i = 0; i < PATTERNS; i++) {
        inputs->rows[i] = first_row(i / TURNS) + numbers[i];
        prefetch(fit->trunk.rows[inputs->rows[i]]);
        prefetch(fit->trunk.rows[inputs->rows[i]] + HALF_ROW);
    }
    inputs->rows[PATTERNS] = mobility_row(0, moves);
    inputs->rows[PATTERNS + 1] = mobility_row(1, other_moves);
}

static float limited(float slope) {
    slope = slope < LARGEST_SLOPE ? slope : LARGEST_SLOPE;
    return slope > -LARGEST_SLOPE ? slope : -LARGEST_SLOPE;
}

static void loss_slopes(const Sample *sample, const float *outputs, float slopes[OUTPUTS]) {
    float error = outputs[OUTPUT_VALUE] - (float)sample->value / ACTIVATION_ONE;
    slopes[OUTPUT_VALUE] = limited(error);
    slopes[OUTPUT_SPREAD] = SPREAD_SHARE * limited(outputs[OUTPUT_SPREAD] - fabsf(error));
    if (sample->has_cost) {
        int margin = sample->alpha * DISC - (int)(outputs[OUTPUT_VALUE] * ACTIVATION_ONE);
        float looseness = (float)clamp_int(margin, 0, USEFUL_MARGIN) / (16 * DISC);
        float cost = outputs[OUTPUT_COST] - outputs[OUTPUT_RELIEF] * looseness;
        /* A gamma loss, whose best guess is the mean of the nodes: plans add those up. */
        float excess = fminf((float)sample->cost / NAT - cost, LARGEST_EXCESS);
        slopes[OUTPUT_COST] = COST_SHARE * (1 - expf(excess));
        slopes[OUTPUT_RELIEF] = -looseness * slopes[OUTPUT_COST];
    }
}

static void learn(Fit *fit, const Sample *sample, const Inputs *inputs, float pace) {
    Learner *learner = &fit->learners[head_index(board_empties(sample->board))];
    Activations activations;
    float slopes[OUTPUTS] = {0};
    network_forward(&fit->trunk, &learner->head, inputs, &activations);
    loss_slopes(sample, activations.outputs, slopes);
    network_backward(&fit->trunk, &learner->head, inputs, &activations, slopes, TRUNK_RATE * pace,
                     &learner->gradient);
    if (++learner->batched == HEAD_BATCH)
        step_head(learner, HEAD_RATE * pace);
}

bool fit_evaluator(Weights *weights, const Routines *routines, Sample *samples, size_t count,
                   int epochs, uint64_t seed) {
    Fit *fit = must_have(pages_allocate(sizeof *fit));
    Trunk *trunk = &weights->trunks[trunk_index(board_empties(samples[0].board))];
    trunk_to_floats(&fit->trunk, trunk);
    for (int i = 0; i < HEADS; i++)
        head_to_floats(&fit->learners[i].head, &weights->heads[i]);
    Random random = {seed};
    for (int epoch = 0; epoch < epochs && !interrupted(); epoch++) {
        random_shuffle(&random, samples, count, sizeof *samples);
        Inputs inputs[2]; /* the next sample's rows are fetched while this one is learnt */
        for (size_t i = 0; i <= count && (i % 65536 != 0 || !interrupted()); i++) {
            if (i < count)
                find_inputs(fit, routines, samples[i].board,
                            ((board_hash(samples[i].board) >> 63) + epoch) % 2, &inputs[i % 2]);
            double done = (epoch + (double)i / (double)count) / epochs;
            if (i > 0)
                learn(fit, &samples[i - 1], &inputs[(i - 1) % 2], (float)(1 - done));
        }
    }
    trunk_from_floats(trunk, &fit->trunk);
    for (int i = 0; i < HEADS; i++)
        if (fit->learners[i].steps > 0)
            head_from_floats(&weights->heads[i], &fit->learners[i].head);
    pages_free(fit, sizeof *fit);
    return !interrupted();
}

Errors measure_errors(const Bench *bench, const Weights *weights, const Sample *samples,
                      size_t count) {
    double value_squares = 0;
    double cost_squares = 0;
    double costs = 0;
    for (const Sample *sample = samples; sample < samples + count; sample++) {
        Evaluation evaluation = bench_evaluate(bench, weights, sample->board);
        value_squares += pow((double)(evaluation.value - sample->value) / DISC, 2);
        if (sample->has_cost) {
            int cost = proof_cost(evaluation, sample->alpha * DISC - evaluation.value);
            cost_squares += pow((double)(cost - sample->cost) / NAT, 2);
            costs++;
        }
    }
    return (Errors){sqrt(value_squares / (double)count), sqrt(cost_squares / fmax(costs, 1))};
}
