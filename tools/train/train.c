/* `outflank train`: makes the ordering weights. docs/training.md gives the method. */
#include <stdlib.h>

#include "base/digest.h"
#include "base/memory.h"
#include "frame/frame.h"
#include "train/round.h"

enum { REHEARSAL_SHARE = 16, SAMPLES_PER_GAME = 32 };

static const char *output_path = "weights.bin";
static const char *work_folder = "train-work";
static const char *excluded_path;
static uint64_t seed = 1;
static uint64_t stage_samples = 4000000;
static int epochs = 3;
static bool scorer_only;
static bool evaluator_only;

static const Option train_options[] = {
    TEXT_OPTION("output", "FILE", &output_path, "Where the weights go (weights.bin)"),
    TEXT_OPTION("work", "FOLDER", &work_folder,
                "Keeps finished steps; the same command resumes (train-work)"),
    UINT64_OPTION("samples", "N", &stage_samples, 1000, 200000000,
                  "Positions for each of the first stages (4000000)"),
    INT_OPTION("epochs", "N", &epochs, 1, 1000, "Passes over the positions (3)"),
    UINT64_OPTION("seed", "N", &seed, 0, INT64_MAX, "Seed of every random choice (1)"),
    FLAG_OPTION("scorer-only", &scorer_only, "Keep the built-in evaluator, and train the scorer"),
    FLAG_OPTION("evaluator-only", &evaluator_only,
                "Keep the built-in scorer, and train the evaluator further"),
    TEXT_OPTION("exclude", "FILE", &excluded_path,
                "Leave out the games that pass through these positions"),
    END_OF_OPTIONS};

static Models chosen_models(void) {
    if (scorer_only)
        return SCORER_ONLY;
    return evaluator_only ? EVALUATOR_ONLY : BOTH_MODELS;
}

static uint64_t recipe_digest(const Roots *roots) {
    const uint64_t settings[] = {MODEL_VERSION, seed, stage_samples, (uint64_t)epochs,
                                 chosen_models()};
    return digest_words(digest_words(0, settings, sizeof settings), roots->games,
                        roots->count * sizeof(Game));
}

/* A guide draws realistic positions. Without the built-in one, a small first round makes it. */
static bool train_rounds(const Lab *lab, Roots *roots, Weights *weights, Weights *guide) {
    Workshop workshop = {work_folder, recipe_digest(roots)};
    bool self_play = roots->count == 0;
    if (!workshop_open(&workshop))
        return false;
    if (chosen_models() != BOTH_MODELS)
        memcpy(guide, &builtin_weights, sizeof *guide);
    for (int number = chosen_models() == BOTH_MODELS ? 1 : 2; number <= 2; number++) {
        size_t samples = number == 1 ? stage_samples / REHEARSAL_SHARE : stage_samples;
        if (self_play && !roots_play(roots, lab, guide, seed, samples / SAMPLES_PER_GAME + 1))
            return false;
        Round round = {lab,  &workshop, roots,  guide,          number,
                       seed, samples,   epochs, chosen_models()};
        if (!train_round(&round, weights))
            return false;
        weights_seal(weights);
        memcpy(guide, weights, sizeof *guide);
    }
    return true;
}

static void run_train(Arguments operands) {
    Roots roots = {0};
    Lab lab;
    if (scorer_only && evaluator_only)
        fail(EXIT_BAD_INPUT, "--scorer-only and --evaluator-only exclude each other");
    else if (check_can_save(output_path) &&
             (operands.count == 0 || roots_read(&roots, operands, excluded_path)) &&
             lab_open(&lab)) {
        Weights *pair = must_have(pages_allocate(2 * sizeof(Weights)));
        if (train_rounds(&lab, &roots, &pair[0], &pair[1]))
            save_file(output_path, pair, sizeof *pair);
        pages_free(pair, 2 * sizeof(Weights));
        lab_close(&lab);
    }
    free(roots.games);
}

const Command train_command = {
    .name = "train",
    .operands = "[GAMES...]",
    .summary = "Make the move-ordering weights",
    .details = "Positions descend from the games given, or else from self-play. Try the result\n"
               "with `solve --weights FILE`. Weights change the time taken, never a score.",
    .options = {train_options, input_options},
    .run = run_train,
};
