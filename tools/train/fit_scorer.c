#include "train/fit_scorer.h"

#include <math.h>

#include "base/memory.h"
#include "board/symmetry.h"
#include "frame/frame.h"
#include "order/scorer.h"
#include "train/path.h"

enum { HELD_OUT_SHARE = 32, SCORE_ONE = NAT / SCORER_UNIT };

#define RATE 0.25f

/* A table entry under AdaGrad. */
typedef struct Learnt {
    float value;
    float gradient_squares;
} Learnt;

typedef struct FloatScorer {
    Learnt views[64][VIEWS][1 << VIEW_BITS];
    Learnt replies[LAST_REPLY_TABLE - FIRST_REPLY_TABLE + 1][REPLY_ENTRIES];
} FloatScorer;

/* The entries that a move's score is the sum of. */
typedef struct Terms {
    Learnt *at[VIEWS + 1];
    int count;
} Terms;

static Terms find_terms(FloatScorer *scorer, const TrainerThread *thread, Board board, int square) {
    Terms terms = {.count = VIEWS};
    size_t entries[VIEWS];
    scorer_entries(board, square, entries);
    for (int view = 0; view < VIEWS; view++)
        terms.at[view] = &scorer->views[square][view][entries[view]];
    int empties = board_empties(board);
    if (empties >= FIRST_REPLY_TABLE) {
        Bits replies = thread->routines->moves(thread_play(thread, board, square));
        terms.at[terms.count++] = &scorer->replies[reply_table(empties)][reply_entry(replies)];
    }
    return terms;
}

/* The nodes saved by trying `a` just before `b` rather than just after it. */
static float saving(TriedMove a, TriedMove b) {
    return (float)(a.cuts * b.nodes - b.cuts * a.nodes);
}

/* A logistic loss on each pair, weighted by its saving, and by how near the front it is. */
static void learn(const Trial *trial, const Terms *terms, float rate, float typical_nodes) {
    float odds[LAST_TRIAL_EMPTIES];
    float total = 0;
    for (int i = 0; i < trial->count; i++) {
        float score = 0;
        for (int k = 0; k < terms[i].count; k++)
            score += terms[i].at[k]->value;
        total += odds[i] = expf(-fmaxf(-30, fminf(30, score)));
    }
    for (int i = 0; i < trial->count; i++) {
        float slope = 0;
        for (int j = 0; j < trial->count; j++) {
            float gain = saving(trial->moves[i], trial->moves[j]);
            slope += gain * (gain > 0 ? odds[j] : odds[i]);
        }
        slope /= total * typical_nodes;
        for (int k = 0; k < terms[i].count; k++) {
            Learnt *entry = terms[i].at[k];
            entry->gradient_squares += slope * slope;
            entry->value -= rate * slope / sqrtf(4 + entry->gradient_squares);
        }
    }
}

static int quantised(Learnt entry, int limit) {
    return clamp_int((int)lroundf(entry.value * SCORE_ONE), -limit, limit);
}

static void quantise_scorer(Scorer *scorer, const FloatScorer *floats) {
    for (int square = 0; square < 64; square++)
        for (int view = 0; view < VIEWS; view++)
            for (int i = 0; i < 1 << VIEW_BITS; i++)
                scorer->views[square][view][i] =
                    (int8_t)quantised(floats->views[square][view][i], INT8_MAX);
    for (int table = 0; table <= reply_table(LAST_REPLY_TABLE); table++) {
        int highest = -INT8_MAX;
        for (int i = 0; i < REPLY_ENTRIES; i++) {
            /* Larger nodes share the last table, and meet more replies than any trial did. */
            Learnt entry = floats->replies[table][i];
            int value = entry.gradient_squares > 1 ? quantised(entry, INT16_MAX / 2) : highest + 1;
            highest = max_int(highest, value);
            scorer->replies[table][i] = (int16_t)value;
        }
    }
}

static size_t held_out(const Trials *trials) {
    return trials->count / TRIAL_GROUP / HELD_OUT_SHARE * TRIAL_GROUP;
}

bool fit_scorer(Scorer *scorer, const TrainerThread *thread, const Trials *trials, size_t epochs,
                uint64_t seed) {
    Trial *first = trials->trials + held_out(trials);
    size_t count = trials->count - held_out(trials);
    random_shuffle(&(Random){seed}, first, count, sizeof *first);
    double nodes[LAST_TRIAL_EMPTIES + 1] = {0};
    double seen[LAST_TRIAL_EMPTIES + 1] = {0};
    for (const Trial *trial = first; trial < first + count; trial++) {
        nodes[board_empties(trial->board)] += trial->moves[0].nodes;
        seen[board_empties(trial->board)]++;
    }
    FloatScorer *floats = must_have(pages_allocate(sizeof *floats));
    for (size_t epoch = 0; epoch < epochs && !interrupted(); epoch++)
        for (size_t i = 0; i < count; i++) {
            int symmetry = (int)((i + epoch) % SYMMETRIES);
            Board board = board_symmetry(first[i].board, symmetry);
            Terms terms[LAST_TRIAL_EMPTIES];
            for (int k = 0; k < first[i].count; k++)
                terms[k] =
                    find_terms(floats, thread, board,
                               first_bit(bits_symmetry(bit(first[i].moves[k].square), symmetry)));
            int empties = board_empties(board);
            learn(&first[i], terms, RATE * (float)(epochs - epoch) / (float)epochs,
                  (float)(nodes[empties] / seen[empties]));
        }
    quantise_scorer(scorer, floats);
    pages_free(floats, sizeof *floats);
    return !interrupted();
}

static double nodes_in_order(const Trial *trial, const int *sort_keys) {
    int first_cut = -1;
    for (int i = 0; i < trial->count; i++)
        if (trial->moves[i].cuts && (first_cut < 0 || sort_keys[i] < sort_keys[first_cut]))
            first_cut = i;
    double nodes = 0;
    for (int i = 0; i < trial->count; i++)
        if (sort_keys[i] < sort_keys[first_cut] ||
            (sort_keys[i] == sort_keys[first_cut] && i <= first_cut))
            nodes += trial->moves[i].nodes;
    return nodes;
}

static void add_costs(OrderCosts *costs, const TrainerThread *thread, const Scorer *scorer,
                      const Trial *trial) {
    int by_replies[LAST_TRIAL_EMPTIES];
    int by_scorer[LAST_TRIAL_EMPTIES];
    int by_evaluator[LAST_TRIAL_EMPTIES];
    int by_hindsight[LAST_TRIAL_EMPTIES];
    for (int i = 0; i < trial->count; i++) {
        Board child = thread_play(thread, trial->board, trial->moves[i].square);
        Bits replies = thread->routines->moves(child);
        by_replies[i] = count_bits(replies) + count_bits(replies & CORNERS);
        by_scorer[i] = scorer_sort_key(thread, scorer, trial->board, trial->moves[i].square);
        by_evaluator[i] = assess_child(thread, child, trial->alpha).sort_key;
        by_hindsight[i] = trial->moves[i].cuts ? trial->moves[i].nodes : INT32_MAX;
    }
    costs->fewest_replies += nodes_in_order(trial, by_replies);
    costs->scorer += nodes_in_order(trial, by_scorer);
    costs->evaluator += nodes_in_order(trial, by_evaluator);
    costs->cheapest += nodes_in_order(trial, by_hindsight);
}

OrderCosts measure_orders(const Scorer *scorer, const TrainerThread *thread, const Trials *trials,
                          int empties) {
    OrderCosts sums = {0};
    double count = 0;
    for (const Trial *trial = trials->trials; trial < trials->trials + held_out(trials); trial++)
        if (board_empties(trial->board) == empties) {
            add_costs(&sums, thread, scorer, trial);
            count++;
        }
    count = fmax(count, 1);
    return (OrderCosts){sums.fewest_replies / count, sums.scorer / count, sums.evaluator / count,
                        sums.cheapest / count};
}
