#include "train/round.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "frame/frame.h"
#include "train/fit.h"
#include "train/fit_scorer.h"

enum {
    TRIALS_PER_SAMPLE = 2,
    HEADS = LAST_HEAD - FIRST_HEAD + 1,
    /* Labels move up by one empty square in a cycle, so a run needs many. */
    SAMPLES_TO_A_CYCLE = 1 << 18,
    SAMPLES_TO_A_SHORT_CYCLE = 1 << 13,
    CYCLES_WANTED = 256,
    GROWING_SHARE = 6, /* a run from nothing adds its heads during the first sixth */
    SECONDS_BETWEEN_SAVES = 180
};

typedef struct Step {
    char name[64];
    uint64_t seed;
} Step;

static Step name_step(const Round *round, const char *model) {
    Step step = {0};
    snprintf(step.name, sizeof step.name, "round%d-%s", round->number, model);
    step.seed = round->seed;
    for (const char *letter = step.name; *letter; letter++)
        step.seed = random_stream(step.seed, (uint64_t)*letter).state;
    return step;
}

static void report_scorer(const Round *round, int empties, OrderCosts costs) {
    Text text = {0};
    if (shared.json) {
        text_add_json(&text,
                      json_pack("{si si so so so so}", "round", round->number, "scorer_empties",
                                empties, "fewest_replies_nodes", encode_real(costs.fewest_replies),
                                "scorer_nodes", encode_real(costs.scorer), "guide_nodes",
                                encode_real(costs.evaluator), "cheapest_nodes",
                                encode_real(costs.cheapest)));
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

static bool train_scorer(const Round *round, Weights *weights) {
    Scorer *scorer = &weights->scorer;
    Step step = name_step(round, "scorer");
    Recall recall = work_folder_recall(round->folder, step.name, scorer, sizeof *scorer);
    if (recall != STEP_NOT_DONE)
        return recall == STEP_RECALLED;
    size_t count = (1 + TRIALS_PER_SAMPLE * round->samples / TRIAL_GROUP) * TRIAL_GROUP;
    Trials trials = {round->roots, weights, count, must_have(calloc(count, sizeof(Trial)))};
    progress_show("round %d: fitting the scorer", round->number);
    bool done = run_trials(round->trainer, &trials, step.seed) &&
                fit_scorer(scorer, round->trainer->threads, &trials, (size_t)round->scorer_epochs,
                           step.seed);
    for (int empties = FIRST_TRIAL_EMPTIES; done && empties <= LAST_TRIAL_EMPTIES; empties++)
        report_scorer(round, empties,
                      measure_orders(scorer, round->trainer->threads, &trials, empties));
    free(trials.trials);
    return done && work_folder_keep(round->folder, step.name, scorer, sizeof *scorer);
}

/* The weights so far are left beside the state, to be tried while the run goes on. */
static bool keep_progress(const Round *round, Step step, const Fit *fit, Weights *weights) {
    Text path = {0};
    text_printf(&path, "%s/weights.bin", round->folder->path);
    weights_seal(weights);
    bool kept = work_folder_keep(round->folder, step.name, fit, sizeof *fit) &&
                save_stored_file(path.bytes, STORED_WEIGHTS, weights, sizeof *weights);
    text_free(&path);
    return kept;
}

/* Fitted value iteration: each cycle labels new positions by the weights so far, and fits them. */
static bool run_cycles(const Round *round, Step step, Fit *fit, Weights *weights) {
    uint64_t total = (uint64_t)round->samples * round->epochs * HEADS;
    size_t groups = (size_t)fmin(SAMPLES_TO_A_CYCLE,
                                 fmax(SAMPLES_TO_A_SHORT_CYCLE, (double)total / CYCLES_WANTED)) /
                    GROUP_SIZE;
    uint64_t cycles = 1 + total / (groups * GROUP_SIZE);
    Sample *samples = must_have(calloc(groups * GROUP_SIZE, sizeof(Sample)));
    uint64_t kept = fit->cycles_done;
    double kept_at = clock_seconds();
    bool saved = true;
    fit_to_weights(fit, weights);
    while (saved && fit->cycles_done < cycles) {
        double done = (double)fit->cycles_done / (double)cycles;
        progress_show("round %d: fitting the evaluator, %.1f%%", round->number, 100 * done);
        Labelling labelling = {round->roots, fit->most_empties, samples};
        if (!label_samples(round->trainer, weights, &labelling,
                           random_stream(step.seed, fit->cycles_done).state, groups))
            break;
        fit_samples(fit, round->trainer, samples, groups * GROUP_SIZE, (float)(1 - done));
        double grown = fmin(1, GROWING_SHARE * (double)++fit->cycles_done / (double)cycles);
        fit_extend(fit, LAST_SOLVED + 1 + (int)(grown * (LAST_HEAD - LAST_SOLVED - 1)));
        fit_to_weights(fit, weights);
        if (clock_seconds() > kept_at + SECONDS_BETWEEN_SAVES) {
            saved = keep_progress(round, step, fit, weights);
            kept = fit->cycles_done;
            kept_at = clock_seconds();
        }
    }
    free(samples);
    return saved && (kept == fit->cycles_done || keep_progress(round, step, fit, weights)) &&
           fit->cycles_done == cycles;
}

static bool train_evaluator(const Round *round, Weights *weights) {
    Step step = name_step(round, "evaluator");
    Fit *fit = must_have(pages_allocate(sizeof *fit));
    Recall recall = work_folder_recall(round->folder, step.name, fit, sizeof *fit);
    if (recall == STEP_NOT_DONE && round->afresh)
        fit_from_nothing(fit, step.seed);
    else if (recall == STEP_NOT_DONE)
        fit_from_weights(fit, weights);
    bool done = recall != STEP_FAILED && run_cycles(round, step, fit, weights);
    pages_free(fit, sizeof *fit);
    return done;
}

bool train_round(const Round *round, Weights *weights) {
    return (round->models == EVALUATOR_ONLY || train_scorer(round, weights)) &&
           (round->models == SCORER_ONLY || train_evaluator(round, weights));
}
