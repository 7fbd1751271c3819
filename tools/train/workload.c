#include "train/workload.h"

#include <stdlib.h>

#include "frame/frame.h"

#define DESCRIBE(name, value, lowest, highest, step) \
    {#name, offsetof(Tuning, name), lowest, highest, step},

const Setting settings[] = {TUNING_TABLE(DESCRIBE)};
const int setting_count = sizeof settings / sizeof *settings;

static Tuning chosen = {TUNING_TABLE(TUNING_DEFAULT)};

const Setting *find_setting(const char *name, size_t length) {
    for (const Setting *setting = settings; setting < settings + setting_count; setting++)
        if (strlen(setting->name) == length && memcmp(setting->name, name, length) == 0)
            return setting;
    return NULL;
}

static bool parse_settings(const Option *option, const char *value) {
    for (const char *rest = value;; rest++) {
        size_t length = strcspn(rest, "=");
        const Setting *setting = find_setting(rest, length);
        if (!setting || rest[length] != '=')
            return refuse_value(option, value, "NAME=VALUE, with a name that `tune` prints");
        int64_t number;
        rest = scan_integer(rest + length + 1, setting->lowest, setting->highest, &number);
        if (!rest || (*rest && *rest != ','))
            return refuse_value(option, value, "%s from %d to %d", setting->name, setting->lowest,
                                setting->highest);
        *setting_in(option->target, setting) = (int)number;
        if (!*rest)
            return true;
    }
}

const Option setting_options[] = {CUSTOM_OPTION("set", "NAME=VALUE,...", parse_settings, &chosen,
                                                "Change settings of the search"),
                                  END_OF_OPTIONS};

bool workload_open(Workload *workload, Arguments inputs) {
    Text positions = {0};
    Input *input = input_open(inputs, INPUT_POSITIONS);
    for (Item item; input && input_next(input, &item);) {
        if (item.kind == ITEM_GOOD)
            text_append(&positions, &item.record.position, sizeof(outflank_position));
        else
            print_problem(&item);
    }
    input_close(input);
    *workload = (Workload){NULL, (outflank_position *)positions.bytes,
                           positions.length / sizeof(outflank_position)};
    if (final_exit_code() != EXIT_DONE)
        return false;
    if (workload->count == 0)
        return fail(EXIT_BAD_INPUT, "the input holds no position");
    return workload_set_threads(workload, max_int(shared.config.threads, 1));
}

bool workload_set_threads(Workload *workload, int threads) {
    close_solver(workload->solver);
    shared.config.threads = threads;
    workload->solver = open_solver(&shared.config);
    if (workload->solver)
        workload->solver->tuning = chosen;
    return workload->solver != NULL;
}

bool workload_solve(const Workload *workload, size_t index, SearchCost *cost) {
    outflank_result result = {.size = sizeof result};
    if (!succeeded(outflank_solve(workload->solver, &workload->positions[index], NULL, &result),
                   "solve"))
        return false;
    *cost = (SearchCost){result.nodes, result.seconds, result.idle_seconds};
    return !interrupted();
}

void workload_close(Workload *workload) {
    close_solver(workload->solver);
    free(workload->positions);
}
