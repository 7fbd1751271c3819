#include "train/accuracy.h"

#include <math.h>
#include <stdlib.h>

#include "frame/frame.h"
#include "train/path.h"

typedef enum Kind { GAMES, TREE_NODES, LOPSIDED, KINDS } Kind;

static const char *const kind_names[KINDS] = {"games", "tree nodes", "lopsided"};

enum { LOPSIDED_LEAD = 24, MOST_DRAWS = 50 };

/* The evaluator's answers less the true ones, in discs and in the log of the nodes. */
typedef struct Miss {
    double value, cost;
    double spread; /* what it expected the first to be */
} Miss;

typedef struct Row {
    const Roots *roots;
    Kind kind;
    int empties;
    size_t count;
    Miss *misses;
} Row;

static bool draw_position(const Row *row, const TrainerThread *thread, Random *random, Path *path) {
    if (row->kind == TREE_NODES)
        return path_to_tree_node(path, thread, random, row->roots, row->empties);
    Play play = row->kind == GAMES ? (Play){0}
                                   : (Play){.plies = 10 + random_below(random, 10), .rout = true};
    path_begin(path, thread, random,
               line_position(thread, random_line(random, row->roots), row->empties + play.plies),
               play);
    return path_continue(path, row->empties) &&
           (row->kind == GAMES || abs(path->value) >= LOPSIDED_LEAD * DISC);
}

static void grade_position(const TrainerThread *thread, Random *random, size_t index,
                           void *context) {
    const Row *row = context;
    Path path;
    /* Weights that know nothing never find a position lopsided. */
    for (int draws = 1; !draw_position(row, thread, random, &path) && draws < MOST_DRAWS;)
        draws++;
    Evaluation evaluation = thread_evaluate(thread, path.board, path.alpha);
    uint64_t nodes;
    bool above = thread_prove(thread, path.board, path.alpha, &nodes) > path.alpha;
    int score = thread_exact_score(thread, path.board, evaluation.value / DISC);
    row->misses[index] =
        (Miss){(double)evaluation.value / DISC - score,
               (double)evaluation.costs[above ? COST_ABOVE : COST_BELOW] / NAT - log((double)nodes),
               (double)evaluation.spread / DISC};
}

static void report(const Row *row, int round) {
    Miss mean = {0};
    Miss square = {0};
    double share = 1 / (double)row->count;
    for (const Miss *miss = row->misses; miss < row->misses + row->count; miss++) {
        mean.value += share * miss->value;
        mean.cost += share * miss->cost;
        square.value += share * miss->value * miss->value;
        square.cost += share * miss->cost * miss->cost;
        square.spread += share * miss->spread * miss->spread;
    }
    Text text = {0};
    if (shared.json) {
        text_add_json(
            &text, json_pack("{si ss si si so so so so so so}", "round", round, "kind",
                             kind_names[row->kind], "first_empties", row->empties, "last_empties",
                             row->empties, "positions", encode_count(row->count), "value_error",
                             encode_real(sqrt(square.value)), "value_bias", encode_real(mean.value),
                             "expected_error", encode_real(sqrt(square.spread)), "cost_error",
                             encode_real(sqrt(square.cost)), "cost_bias", encode_real(mean.cost)));
    } else {
        text_printf(&text,
                    "%-10s %5zu of %2d empties: error %5.2f discs (expected %5.2f), bias %+5.2f; "
                    "log nodes %.2f, bias %+.2f\n",
                    kind_names[row->kind], row->count, row->empties, sqrt(square.value),
                    sqrt(square.spread), mean.value, sqrt(square.cost), mean.cost);
    }
    output_text(&text);
    text_free(&text);
}

bool grade_weights(const Trainer *trainer, const Weights *weights, const Roots *held_out,
                   uint64_t seed, size_t count, int round) {
    static const struct { int empties, rarity; } sizes[] = {{10, 1}, {14, 1}, {18, 4}, {20, 32}};
    Miss *misses = must_have(calloc(count, sizeof *misses));
    bool going = true;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (Kind kind = GAMES; going && kind < KINDS && count >= (size_t)sizes[i].rarity; kind++) {
            Row row = {held_out, kind, sizes[i].empties, count / sizes[i].rarity, misses};
            progress_show("solving %s of %d empties", kind_names[kind], row.empties);
            going = trainer_run(trainer, weights, random_stream(seed, i * KINDS + kind).state,
                                row.count, grade_position, &row);
            if (going)
                report(&row, round);
        }
    free(misses);
    return going;
}
