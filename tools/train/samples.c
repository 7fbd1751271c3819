#include "train/samples.h"

#include <math.h>

#include "tasks/generate/self_play.h"
#include "train/path.h"

enum { LAST_PROVED = 11 }; /* up to here, costs are the nodes of real searches */

/* The best of several uncertain moves is worth more than any one of them. So values are backed up
 * by a soft maximum, at this share of the best child's spread. */
#define TEMPERATURE 0.45f

/* How much of their variance siblings have in common. */
#define CORRELATION 0.4f

/* How much a label heeds what the rest of its path found out, as in TD(lambda). */
#define LAMBDA 0.85f

/* The log of the share of a node's proof that its children's proofs have not already paid for. */
#define LOG_UNSHARED (-0.085f)

/* Returns how much of the value each child decides, in `shares`. */
static void back_up_value(const Path *path, Sample *sample, float *shares) {
    const Evaluation *best = &path->children[0].evaluation;
    for (int i = 1; i < path->count; i++)
        best =
            path->children[i].evaluation.value < best->value ? &path->children[i].evaluation : best;
    float temperature = 1 + TEMPERATURE * (float)best->spread;
    float total = 0;
    for (int i = 0; i < path->count; i++)
        total += shares[i] =
            expf((float)(best->value - path->children[i].evaluation.value) / temperature);
    float variance = 0;
    float concentration = 0;
    for (int i = 0; i < path->count; i++) {
        float spread = path->children[i].evaluation.spread;
        shares[i] /= total;
        variance += shares[i] * spread * spread;
        concentration += shares[i] * shares[i];
    }
    sample->value = fminf(temperature * logf(total) - (float)best->value, MAX_SCORE * DISC);
    sample->variance = variance * (CORRELATION + (1 - CORRELATION) * concentration);
}

static double nodes_of(const Child *child, int proof) {
    return expf((float)child->evaluation.costs[proof] / NAT);
}

/* The first few moves in the search's order, each tried if those before it fail. */
static double nodes_to_cut(const Path *path) {
    enum { TRIES = 3 };
    double reached = 1;
    double wasted = 0;
    double nodes = 0;
    double cut = 0;
    Bits untried = bit(path->count) - 1;
    for (int tries = 0; tries < TRIES && untried; tries++) {
        int next = first_bit(untried);
        for (Bits rest = untried; rest;) {
            int i = take_bit(&rest);
            next = path->children[i].sort_key < path->children[next].sort_key ? i : next;
        }
        untried ^= bit(next);
        const Child *child = &path->children[next];
        double chance = reached * (child->chance + 1e-9);
        nodes += chance * (wasted + nodes_of(child, COST_BELOW));
        cut += chance;
        wasted += nodes_of(child, COST_ABOVE);
        reached *= (1 - child->chance) * (1 - CORRELATION);
    }
    return nodes / cut;
}

static int16_t cost_of(double nodes) {
    return (int16_t)clamp_int((int)lround(NAT * log(nodes)), 1, 60 * NAT);
}

/* A cost supposes its outcome, so an outcome that is all but impossible teaches nothing. */
static void back_up_costs(const Path *path, Sample *sample) {
    float lead = (sample->value - (float)(path->alpha * DISC)) / (1 + sqrtf(sample->variance));
    float above = 1 / (1 + expf(fminf(-1.7f * lead, 30)));
    double all = 0;
    for (int i = 0; i < path->count; i++)
        all += nodes_of(&path->children[i], COST_ABOVE);
    if (random_share(path->random) < 4 * (1 - above))
        sample->costs[COST_BELOW] = cost_of(1 + all * exp((double)LOG_UNSHARED));
    if (random_share(path->random) < 4 * above)
        sample->costs[COST_ABOVE] = cost_of(1 + nodes_to_cut(path) * exp((double)LOG_UNSHARED));
}

static Sample label(const Path *path, float *shares) {
    Sample sample = {
        .board = path->board, .alpha = (int16_t)path->alpha, .costs = {NO_COST, NO_COST}};
    int empties = board_empties(path->board);
    back_up_value(path, &sample, shares);
    if (empties > LAST_PROVED) {
        back_up_costs(path, &sample);
        return sample;
    }
    uint64_t nodes;
    bool above = thread_prove(path->thread, path->board, path->alpha, &nodes) > path->alpha;
    sample.costs[above ? COST_ABOVE : COST_BELOW] = cost_of((double)nodes);
    if (empties <= LAST_SOLVED) {
        sample.value =
            (float)(DISC * thread_exact_score(path->thread, path->board, path->value / DISC));
        sample.variance = 0;
    }
    return sample;
}

/* Begins a path, and returns the empties at which it is to end. Most go through the sizes that
 * decide a solve's time. */
static int begin_some_path(Path *path, const TrainerThread *thread, Random *random,
                           const Labelling *labelling) {
    bool opening = random_below(random, 10) < 3;
    int start = opening ? 37 + random_below(random, 24) : 16 + random_below(random, 19);
    Play play = {.plies = random_below(random, 2) * random_below(random, opening ? 24 : 12)};
    if (random_below(random, 5) == 0) {
        play = (Play){.plies = 4 + random_below(random, 18), .rout = true};
        start += play.plies / 2;
    }
    start = min_int(start, labelling->most_empties);
    Line line = random_line(random, labelling->roots);
    Board root = line_position(thread, line, start);
    if (random_below(random, 32) == 0)
        root = scrambled_board(root, random);
    else if (random_below(random, 3) == 0)
        play = (Play){
            .plies = play.plies / 2, .line = line, .line_plies = 1 + random_below(random, 14)};
    path_begin(path, thread, random, root, play);
    if (opening && !play.rout)
        return max_int(start - 22, FIRST_HEAD);
    return FIRST_HEAD + random_below(random, 2) * 2;
}

/* Labels the positions of one path, and returns how many. */
static int label_path(Path *path, int last_empties, int most_empties, Sample *samples, int room) {
    float shares[MAX_MOVES];
    float heeded[64]; /* of the surprise at the next sample */
    float foreseen[64];
    int count = 0;
    while (count < room && board_empties(path->board) >= last_empties && path_look(path)) {
        int empties = board_empties(path->board);
        if (empties > most_empties) {
            path_step(path);
            continue;
        }
        samples[count] = label(path, shares);
        foreseen[count] = (float)path->value;
        const Child *child = path_step(path);
        float sign = path->thread->routines->moves(child->board) ? -1 : 1;
        heeded[count++] =
            empties > LAST_SOLVED ? sign * LAMBDA * shares[child - path->children] : 0;
    }
    for (int i = count - 2; i >= 0; i--)
        samples[i].value += heeded[i] * (samples[i + 1].value - foreseen[i + 1]);
    return count;
}

static void label_group(const TrainerThread *thread, Random *random, size_t index, void *context) {
    const Labelling *labelling = context;
    Sample *samples = labelling->samples + index * GROUP_SIZE;
    Path path;
    for (int count = 0; count < GROUP_SIZE;) {
        int last = begin_some_path(&path, thread, random, labelling);
        count +=
            label_path(&path, last, labelling->most_empties, samples + count, GROUP_SIZE - count);
    }
}

bool label_samples(const Trainer *trainer, const Weights *weights, Labelling *labelling,
                   uint64_t seed, size_t groups) {
    return trainer_run(trainer, weights, seed, groups, label_group, labelling);
}
