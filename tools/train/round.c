#include "train/round.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "frame/frame.h"
#include "train/fit.h"
#include "train/fit_scorer.h"
#include "train/network.h"

enum {
    PART_SAMPLES = 1 << 19, /* the most that an interrupt loses */
    HELD_OUT_SHARE = 64,
    TRIALS_PER_SAMPLE = 2
};

typedef struct Step {
    char name[64];
    uint64_t seed;
} Step;

static Step name_step(const Round *round, const char *kind, int stage, size_t part) {
    Step step = {0};
    snprintf(step.name, sizeof step.name, "round%d-%s%d-%zu", round->number, kind, stage, part);
    step.seed = round->seed;
    for (const char *letter = step.name; *letter; letter++)
        step.seed = random_stream(step.seed, (uint64_t)*letter).state;
    return step;
}

static void report_scorer(const Round *round, int empties, OrderCosts costs) {
    Text text = {0};
    if (shared.json) {
        json_begin_object(&text, NULL);
        json_int(&text, "round", round->number);
        json_int(&text, "scorer_empties", empties);
        json_double(&text, "fewest_replies_nodes", costs.fewest_replies);
        json_double(&text, "scorer_nodes", costs.scorer);
        json_double(&text, "guide_nodes", costs.evaluator);
        json_double(&text, "cheapest_nodes", costs.cheapest);
        json_end_line(&text);
    } else {
        text_printf(&text,
                    "round %d, scorer at %2d empties: nodes to a cutoff %.1f; by fewest replies "
                    "%.1f, by the guide %.1f, at best %.1f\n",
                    round->number, empties, costs.scorer, costs.fewest_replies, costs.evaluator,
                    costs.cheapest);
    }
    output_text(&text);
    text_free(&text);
}

static void report_stage(const Round *round, int stage, Errors errors) {
    Text text = {0};
    int first = stage_first_empties(stage);
    if (shared.json) {
        json_begin_object(&text, NULL);
        json_int(&text, "round", round->number);
        json_int(&text, "first_empties", first);
        json_int(&text, "last_empties", stage_last_empties(stage));
        json_double(&text, "value_error", errors.value);
        json_double(&text, "cost_error", errors.cost);
        json_end_line(&text);
    } else {
        text_printf(
            &text,
            "round %d, evaluator at %2d-%2d empties: held-out error %.2f discs, %.3f in log "
            "nodes (against %s)\n",
            round->number, first, stage_last_empties(stage), errors.value, errors.cost,
            stage == 0 ? "exact scores" : "a short search");
    }
    output_text(&text);
    text_free(&text);
}

static bool train_scorer(const Round *round, Scorer *scorer) {
    Step step = name_step(round, "scorer", 0, 0);
    Recall recall = workshop_recall(round->workshop, step.name, scorer, sizeof *scorer);
    if (recall != STEP_NOT_DONE)
        return recall == STEP_RECALLED;
    size_t count = (1 + TRIALS_PER_SAMPLE * round->stage_samples / TRIAL_GROUP) * TRIAL_GROUP;
    Trials trials = {round->roots, round->guide, count, must_have(calloc(count, sizeof(Trial)))};
    progress_show("round %d: fitting the scorer", round->number);
    bool done = run_trials(round->lab, &trials, step.seed) &&
                fit_scorer(scorer, round->lab->benches, &trials, step.seed);
    for (int empties = FIRST_TRIAL_EMPTIES; done && empties <= LAST_TRIAL_EMPTIES; empties++)
        report_scorer(round, empties,
                      measure_orders(scorer, round->lab->benches, &trials, empties));
    free(trials.trials);
    return done && workshop_keep(round->workshop, step.name, scorer, sizeof *scorer);
}

static bool gather_part(const Round *round, Labelling labelling, Step step, size_t count) {
    size_t bytes = count * sizeof(Sample);
    Recall recall = workshop_recall(round->workshop, step.name, labelling.samples, bytes);
    if (recall != STEP_NOT_DONE)
        return recall == STEP_RECALLED;
    progress_show("labelling %s", step.name);
    return label_samples(round->lab, &labelling, step.seed, count / GROUP_SIZE) &&
           workshop_keep(round->workshop, step.name, labelling.samples, bytes);
}

static size_t whole_groups(size_t samples) {
    return (samples + GROUP_SIZE - 1) / GROUP_SIZE * GROUP_SIZE;
}

/* The last stages are consulted rarely and all share a trunk, so they get fewer samples. */
static size_t samples_in(const Round *round, int stage) {
    return whole_groups(round->stage_samples / (stage_first_empties(stage) < 23 ? 1 : 2));
}

static bool gather_stage(const Round *round, Labelling labelling) {
    size_t count = samples_in(round, labelling.stage);
    for (size_t done = 0; done < count; done += PART_SAMPLES) {
        size_t part = count - done < PART_SAMPLES ? count - done : PART_SAMPLES;
        if (!gather_part(round, labelling,
                         name_step(round, "samples", labelling.stage, done / PART_SAMPLES), part))
            return false;
        labelling.samples += part;
    }
    return true;
}

/* Until they are trained, the later stages stand in as copies of this one. */
static void extend_upwards(Weights *weights, int stage) {
    int next = stage_first_empties(stage + 1);
    for (int empties = next; empties <= LAST_HEAD; empties++)
        weights->heads[head_index(empties)] = weights->heads[head_index(empties - 2)];
    for (int trunk = trunk_index(next - 1) + 1; trunk < TRUNKS; trunk++)
        memcpy(&weights->trunks[trunk], &weights->trunks[trunk - 1], sizeof(Trunk));
}

/* A trunk is fitted to all its stages so far, or it would drift away from the earlier heads. */
static bool fit_stage(const Round *round, Weights *weights, int stage, uint64_t seed) {
    int first = stage;
    size_t count = samples_in(round, stage);
    while (first > 0 &&
           trunk_index(stage_first_empties(first - 1)) == trunk_index(stage_first_empties(stage)))
        count += samples_in(round, --first);
    size_t held_out = whole_groups(samples_in(round, stage) / HELD_OUT_SHARE + 1);
    Sample *samples = must_have(calloc(count + held_out, sizeof(Sample)));

    Labelling labelling = {round->roots, round->guide, weights, first, samples};
    bool done = true;
    for (; done && labelling.stage <= stage; labelling.stage++) {
        done = gather_stage(round, labelling);
        labelling.samples += samples_in(round, labelling.stage);
    }
    labelling.stage = stage;
    done = done && label_samples(round->lab, &labelling, seed, held_out / GROUP_SIZE);
    progress_show("round %d: fitting stage %d of %d", round->number, stage + 1, STAGES);
    done = done && fit_evaluator(weights, round->lab->benches->routines, samples, count,
                                 round->epochs, seed);
    if (done)
        report_stage(round, stage,
                     measure_errors(round->lab->benches, weights, samples + count, held_out));
    free(samples);
    return done;
}

/* The part of the weights that a stage changes. */
typedef struct Fitted {
    Head heads[LAST_HEAD - FIRST_HEAD + 1];
    Trunk trunk;
} Fitted;

static bool train_stage(const Round *round, Weights *weights, int stage) {
    Step step = name_step(round, "weights", stage, 0);
    Trunk *trunk = &weights->trunks[trunk_index(stage_first_empties(stage))];
    Fitted *fitted = must_have(lines_allocate(sizeof *fitted));
    Recall recall = workshop_recall(round->workshop, step.name, fitted, sizeof *fitted);
    bool done = recall == STEP_RECALLED;
    if (done) {
        memcpy(weights->heads, fitted->heads, sizeof fitted->heads);
        memcpy(trunk, &fitted->trunk, sizeof *trunk);
    } else if (recall == STEP_NOT_DONE && fit_stage(round, weights, stage, step.seed)) {
        memcpy(fitted->heads, weights->heads, sizeof fitted->heads);
        memcpy(&fitted->trunk, trunk, sizeof *trunk);
        done = workshop_keep(round->workshop, step.name, fitted, sizeof *fitted);
    }
    free(fitted);
    if (round->models == BOTH_MODELS)
        extend_upwards(weights, stage);
    return done;
}

static void start_from_nothing(const Round *round, Weights *weights) {
    memset(weights, 0, sizeof *weights);
    Random random = {name_step(round, "heads", 0, 0).seed};
    head_randomise(&weights->heads[0], &random);
    for (int i = 1; i <= LAST_EXACT - FIRST_HEAD; i++)
        weights->heads[i] = weights->heads[0];
}

bool train_round(const Round *round, Weights *weights) {
    if (round->models == BOTH_MODELS)
        start_from_nothing(round, weights);
    else
        memcpy(weights, round->guide, sizeof *weights);
    if (round->models != EVALUATOR_ONLY && !train_scorer(round, &weights->scorer))
        return false;
    for (int stage = 0; round->models != SCORER_ONLY && stage < STAGES; stage++)
        if (!train_stage(round, weights, stage))
            return false;
    return true;
}
