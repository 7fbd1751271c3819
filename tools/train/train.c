/* `outflank train`: makes the ordering weights. docs/internals/training.md gives the method. */
#include <stdlib.h>

#include "base/digest.h"
#include "board/symmetry.h"
#include "frame/frame.h"
#include "train/accuracy.h"
#include "train/round.h"

enum {
    REHEARSAL_SHARE = 16,
    SAMPLES_PER_GAME = 32,
    HELD_OUT_SHARE = 64,
    SAMPLES_PER_GRADED = 256,
    MOST_GRADED = 2048
};

static const char *output_path = "weights.bin";
static const char *work_path = "train-work";
static const char *excluded_path;
static uint64_t seed = 1;
static uint64_t samples = 4000000;
static int epochs = 3;
static bool scorer_only;
static bool evaluator_only;
static bool afresh;
static int grade_count;

static const Option train_options[] = {
    TEXT_OPTION("output", "FILE", &output_path, "Where the weights go (weights.bin)"),
    TEXT_OPTION("work", "FOLDER", &work_path,
                "Keeps finished steps; the same command resumes (train-work)"),
    UINT64_OPTION("samples", "N", &samples, 1000, 200000000,
                  "Positions for each number of empties, on average (4000000)"),
    INT_OPTION("epochs", "N", &epochs, 1, 1000,
               "Passes, each over that many positions (3, or 8 with --scorer-only)"),
    UINT64_OPTION("seed", "N", &seed, 0, INT64_MAX, "Seed of every random choice (1)"),
    FLAG_OPTION("scorer-only", &scorer_only, "Keep the evaluator, and train the scorer"),
    FLAG_OPTION("evaluator-only", &evaluator_only,
                "Keep the scorer, and train the evaluator further"),
    FLAG_OPTION("afresh", &afresh, "With --evaluator-only, start the evaluator from nothing"),
    INT_OPTION("grade", "N", &grade_count, 1, 1000000,
               "Train nothing: grade the weights against exact scores, N positions to a row"),
    TEXT_OPTION("exclude", "FILE", &excluded_path,
                "Leave out those of the GAMES that pass through these positions"),
    END_OF_OPTIONS};

static Models chosen_models(void) {
    if (scorer_only)
        return SCORER_ONLY;
    return evaluator_only ? EVALUATOR_ONLY : BOTH_MODELS;
}

static uint64_t recipe_digest(const Roots *roots, const Weights *start) {
    const uint64_t settings[] = {
        MODEL_VERSION,         seed, samples, (uint64_t)epochs, chosen_models(), afresh,
        start->header.checksum};
    return digest_words(digest_words(0, settings, sizeof settings), roots->games,
                        roots->count * sizeof(Game));
}

static bool grade(const Trainer *trainer, Roots held_out, const Weights *weights, size_t count,
                  int round) {
    Roots played = {0};
    bool done = (held_out.count > 0 || roots_play(&played, trainer, weights, ~seed, count)) &&
                grade_weights(trainer, weights, held_out.count > 0 ? &held_out : &played, ~seed,
                              count, round);
    free(played.games);
    return done;
}

/* Each model is trained on what the other does, so from nothing a small round comes first. */
static bool train_rounds(const Trainer *trainer, Roots games, Weights *weights) {
    if (chosen_models() == BOTH_MODELS)
        memset(weights, 0, sizeof *weights);
    WorkFolder folder = {work_path, recipe_digest(&games, weights)};
    size_t held_out = games.count / HELD_OUT_SHARE;
    games.count -= held_out;
    Roots played = {0};
    bool going = work_folder_open(&folder);
    for (int number = chosen_models() == BOTH_MODELS ? 1 : 2; going && number <= 2; number++) {
        Round round = {.trainer = trainer,
                       .folder = &folder,
                       .roots = games.count > 0 ? &games : &played,
                       .number = number,
                       .seed = seed,
                       .samples = number == 1 ? samples / REHEARSAL_SHARE : samples,
                       .scorer_epochs = scorer_only ? epochs : SYMMETRIES,
                       .epochs = epochs,
                       .afresh = afresh || number == 1,
                       .models = chosen_models()};
        going = (games.count > 0 || roots_play(&played, trainer, weights, seed,
                                               round.samples / SAMPLES_PER_GAME + 1)) &&
                train_round(&round, weights);
    }
    free(played.games);
    weights_seal(weights);
    Roots unseen = {held_out > 0 ? games.games + games.count : NULL, held_out};
    size_t graded = samples / SAMPLES_PER_GRADED;
    return going && save_stored_file(output_path, STORED_WEIGHTS, weights, sizeof *weights) &&
           (chosen_models() == SCORER_ONLY ||
            grade(trainer, unseen, weights, graded < MOST_GRADED ? graded : MOST_GRADED, 2));
}

static bool check_options(Arguments games) {
    if (games.count == 0 && option_given("exclude"))
        return fail(EXIT_BAD_INPUT, "--exclude needs GAMES to leave out; self-play has none");
    if (games.count == 0 && !options_need(input_options, "GAMES to read"))
        return false;
    if (grade_count > 0)
        return heeds_only("--grade", "grade seed exclude", weights_options, input_options);
    if (chosen_models() == BOTH_MODELS && option_given("weights"))
        return fail(EXIT_BAD_INPUT, "--weights needs --scorer-only, --evaluator-only or --grade; "
                                    "a full training starts from nothing");
    return options_exclude("scorer-only", "evaluator-only") &&
           option_needs("afresh", "evaluator-only") &&
           check_stored_output("--output", output_path, STORED_WEIGHTS, games);
}

static void run_train(Arguments operands) {
    Roots roots = {0};
    Trainer trainer;
    if (scorer_only && !option_given("epochs"))
        epochs = SYMMETRIES;
    if (check_options(operands) &&
        (operands.count == 0 || roots_read(&roots, operands, excluded_path)) &&
        trainer_open(&trainer)) {
        if (grade_count > 0)
            grade(&trainer, roots, trainer.weights, grade_count, 0);
        else
            train_rounds(&trainer, roots, trainer.weights);
        trainer_close(&trainer);
    }
    free(roots.games);
}

const Command train_command = {
    .name = "train",
    .operands = "[GAMES...]",
    .summary = "Make the move-ordering weights",
    .details = "Positions descend from the games given, or else from self-play. Try the result\n"
               "with `solve --weights FILE`. Weights change the time taken, never a score.",
    .options = {train_options, weights_options, input_options},
    .run = run_train,
};
