/* `outflank tune`: looks for better settings of the search, one at a time. */
#include <math.h>

#include "frame/frame.h"
#include "train/workload.h"

enum { BY_SECONDS, BY_NODES };

static const char *only;
static int measure = BY_SECONDS;
static int rounds = 2;

static const Option tune_options[] = {
    TEXT_OPTION("only", "NAME,...", &only, "Tune these settings alone"),
    CHOICE_OPTION("by", "seconds|nodes", &measure,
                  "What to lower; nodes suit settings that add no work"),
    INT_OPTION("rounds", "N", &rounds, 0, 100, "Sweeps over the settings (2); 0 lists them"),
    END_OF_OPTIONS};

/* The mean log ratio of the candidate's cost to the incumbent's, and its standard error. */
typedef struct Comparison {
    double change;
    double error;
} Comparison;

static bool log_cost(const Workload *workload, size_t index, const Tuning *tuning, double *value) {
    SearchCost cost;
    workload->solver->tuning = *tuning;
    if (!workload_solve(workload, index, &cost))
        return false;
    *value = log(measure == BY_NODES ? (double)cost.nodes : cost.seconds + 1e-9);
    return true;
}

/* The two take turns on each position, and turns to go first, so a drifting machine cancels. */
static bool compare(const Workload *workload, const Tuning pair[2], Comparison *comparison) {
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < workload->count; i++) {
        double values[2];
        size_t first = i % 2;
        if (!log_cost(workload, i, &pair[first], &values[first]) ||
            !log_cost(workload, i, &pair[!first], &values[!first]))
            return false;
        sum += values[1] - values[0];
        squares += pow(values[1] - values[0], 2);
    }
    double count = (double)workload->count;
    *comparison = (Comparison){sum / count, sqrt(fmax(squares - sum * sum / count, 0)) / count};
    return true;
}

/* Steps one way for as long as that clearly helps. */
static bool climb(const Workload *workload, Tuning *best, const Setting *setting, int step) {
    bool moved = false;
    for (;;) {
        Tuning pair[2] = {*best, *best};
        int value = *setting_in(&pair[1], setting) += step;
        Comparison comparison;
        if (value < setting->lowest || value > setting->highest ||
            !compare(workload, pair, &comparison))
            return moved;
        bool better = comparison.change + comparison.error < 0;
        note("%s=%d: %+.1f%% (standard error %.1f%%), %s", setting->name, value,
             100 * comparison.change, 100 * comparison.error, better ? "kept" : "dropped");
        if (!better)
            return moved;
        *best = pair[1];
        moved = true;
    }
}

static bool choose_settings(bool *wanted) {
    for (int i = 0; i < setting_count; i++)
        wanted[i] = !only;
    for (const char *rest = only; rest;) {
        size_t length = strcspn(rest, ",");
        const Setting *setting = find_setting(rest, length);
        if (!setting)
            return fail(EXIT_BAD_INPUT, "--only: no setting is named '%.*s'", (int)length, rest);
        wanted[setting - settings] = true;
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    return true;
}

/* In the form that --set takes, so an interrupted run can go on from here. */
static void print_settings(Tuning *tuning) {
    Text text = {0};
    json_t *object = json_object();
    for (const Setting *setting = settings; setting < settings + setting_count; setting++) {
        int value = *setting_in(tuning, setting);
        object = with_member(object, setting->name, json_integer(value));
        text_printf(&text, "%s=%d%c", setting->name, value,
                    setting + 1 < settings + setting_count ? ',' : '\n');
    }
    if (shared.json)
        print_json(json_incref(object));
    else
        output_text(&text);
    json_decref(object);
    text_free(&text);
}

static void run_tune(Arguments operands) {
    bool wanted[sizeof(Tuning) / sizeof(int)] = {0};
    Workload workload = {0};
    bool heeded = rounds > 0 || heeds_only("--rounds 0", "rounds", setting_options, weights_options,
                                           input_options);
    if (heeded && choose_settings(wanted) && workload_open(&workload, operands)) {
        Tuning best = workload.solver->tuning;
        for (int round = 0; round < rounds; round++)
            for (int i = 0; i < setting_count && final_exit_code() == EXIT_DONE; i++)
                if (wanted[i] && !climb(&workload, &best, &settings[i], settings[i].step))
                    climb(&workload, &best, &settings[i], -settings[i].step);
        print_settings(&best);
    }
    workload_close(&workload);
}

const Command tune_command = {
    .name = "tune",
    .operands = "INPUT...",
    .summary = "Search for quicker thresholds and ordering weights",
    .details = "It prints the best settings found, also when interrupted; give them to --set to\n"
               "go on. It uses one thread unless told otherwise.",
    .options = {tune_options, setting_options, weights_options, input_options},
    .run = run_tune,
};
