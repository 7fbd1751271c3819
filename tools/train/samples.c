#include "train/samples.h"

#include <math.h>

#include "train/descent.h"

enum {
    CONTENDERS = 4,    /* samples from a node that is to cut */
    RANK_NOISE = NAT,  /* lets in moves that the guide underrates */
    HOPELESS_DISCS = 8 /* a proof that misses by this much has no cost worth learning */
};

static void label_cost(const Bench *bench, const Labelling *labelling, Sample *sample, int alpha) {
    if (alpha >= MAX_SCORE || sample->value > (alpha + HOPELESS_DISCS) * DISC)
        return;
    int cost;
    if (labelling->stage == 0) {
        uint64_t nodes;
        if (bench_prove(bench, sample->board, alpha, &nodes) > alpha)
            return;
        cost = (int)lround(NAT * log((double)nodes));
    } else {
        cost = bench->routines->look_ahead_cost(bench_worker(bench, labelling->weights),
                                                sample->board, alpha);
    }
    sample->cost = (int16_t)clamp_int(cost, 0, 40 * NAT);
    sample->alpha = (int16_t)alpha;
    sample->has_cost = 1;
}

static Sample label_value(const Bench *bench, const Labelling *labelling, Board board) {
    int value;
    if (labelling->stage == 0)
        value =
            DISC * bench_exact_score(bench, board,
                                     bench_evaluate(bench, labelling->guide, board).value / DISC);
    else
        value = bench->routines
                    ->look_ahead_board(bench_worker(bench, labelling->weights), board, LABEL_DEPTH)
                    .score;
    return (Sample){.board = board, .value = (int16_t)value};
}

/* The moves that vie for first place at a node that is to cut, with the cost of doing so. */
static Sample *sample_contenders(const Descent *descent, const Labelling *labelling, Sample *next,
                                 const Sample *end) {
    const Bench *bench = descent->bench;
    Board children[MAX_MOVES];
    int ranks[MAX_MOVES];
    int count = 0;
    for (Bits moves = bench->routines->moves(descent->board); moves; count++) {
        children[count] = bench_play(bench, descent->board, take_bit(&moves));
        ranks[count] = child_rank(bench, descent->guide, children[count], descent->alpha) +
                       random_below(descent->random, RANK_NOISE);
    }
    for (int taken = 0; taken < min_int(count, CONTENDERS) && next < end; taken++, next++) {
        int best = 0;
        for (int i = 1; i < count; i++)
            best = ranks[i] < ranks[best] ? i : best;
        ranks[best] = INT32_MAX;
        *next = label_value(bench, labelling, children[best]);
        label_cost(bench, labelling, next, -descent->alpha);
    }
    return next;
}

/* Look-ahead and ProbCut meet any move of any node, and at any bound. */
static Sample sample_any_move(const Descent *descent, const Labelling *labelling) {
    const Bench *bench = descent->bench;
    int square = random_square(descent->random, bench->routines->moves(descent->board));
    Sample sample = label_value(bench, labelling, bench_play(bench, descent->board, square));
    label_cost(bench, labelling, &sample,
               (sample.value / DISC + random_margin(descent->random)) | 1);
    return sample;
}

static void label_group(const Bench *bench, Random *random, size_t index, void *context) {
    const Labelling *labelling = context;
    Sample *next = labelling->samples + index * GROUP_SIZE;
    const Sample *end = next + GROUP_SIZE;
    Descent descent = {.bench = bench, .guide = labelling->guide, .random = random};
    while (next < end) {
        int empties = stage_last_empties(labelling->stage);
        descent_begin(&descent, labelling->roots, empties);
        while (next < end && empties >= stage_first_empties(labelling->stage) &&
               descent_continue(&descent, 1 + empties--)) {
            *next++ = sample_any_move(&descent, labelling);
            if (descent_cuts(&descent))
                next = sample_contenders(&descent, labelling, next, end);
        }
    }
}

bool label_samples(const Lab *lab, Labelling *labelling, uint64_t seed, size_t groups) {
    Tuning tuning = default_tuning();
    if (labelling->stage == 0)
        tuning.evaluator_from = 64;
    return lab_run(lab, labelling->weights, &tuning, seed, groups, label_group, labelling);
}
