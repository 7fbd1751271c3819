#include "bench/workload.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "perft/suite.h"

/* The build makes these from positions/. */
extern const unsigned char ffo_1_19[], ffo_20_39[], ffo_40_59[], ffo_60_79[], scored[];

typedef struct Builtin {
    const char *name;
    const unsigned char *positions; /* null for perft */
    int count;
    int repeats;
} Builtin;

static const Builtin builtins[] = {{"quick", ffo_40_59, 8, 3}, /* the default */
                                   {"ffo-1-19", ffo_1_19, 19, 5},
                                   {"ffo-20-39", ffo_20_39, 20, 3},
                                   {"ffo-40-49", ffo_40_59, 10, 3},
                                   {"ffo-40-59", ffo_40_59, 20, 1},
                                   {"ffo-60-79", ffo_60_79, 20, 1},
                                   {"scored", scored, 32, 3},
                                   {"perft", NULL, 5, 3}};

enum { FIRST_PERFT_DEPTH = 9 };

static Problem *add_problem(Workload *workload, outflank_position position) {
    int count = workload->count++;
    if ((count & (count + 1)) == 0)
        workload->problems =
            must_have(realloc(workload->problems, (2 * (size_t)count + 1) * sizeof(Problem)));
    workload->problems[count] = (Problem){.position = position};
    return &workload->problems[count];
}

static void add_record(Workload *workload, const outflank_record *record) {
    Problem *problem = add_problem(workload, record->position);
    if (record->name[0])
        memcpy(problem->name, record->name, sizeof problem->name);
    else
        snprintf(problem->name, sizeof problem->name, "%d", workload->count);
    problem->known = record->flags & OUTFLANK_RECORD_SCORE;
    problem->answer = record->score;
    for (int i = 0; i < record->known_count; i++)
        if (record->known[i].score < record->score && record->known[i].move != OUTFLANK_PASS)
            problem->worse_moves |= (uint64_t)1 << record->known[i].move;
}

static void add_builtin_positions(Workload *workload, const char *text, int most) {
    outflank_reader *reader = NULL;
    outflank_record record = {.size = sizeof record};
    if (succeeded(outflank_reader_open_memory(text, strlen(text), NULL, &reader), "read the suite"))
        while (workload->count < most && outflank_reader_next(reader, &record) == OUTFLANK_OK)
            add_record(workload, &record);
    outflank_reader_close(reader);
}

static void add_published_counts(Workload *workload, int most) {
    Suite suite;
    suite_load(&suite, NULL);
    for (size_t i = 0; i < suite.length && workload->count < most; i++) {
        const Case *row = &suite.cases[i];
        if (strcmp(row->name, "start") != 0 || row->question.depth < FIRST_PERFT_DEPTH)
            continue;
        Problem *problem = add_problem(workload, row->question.position);
        problem->depth = row->question.depth;
        problem->known = row->known[OUTFLANK_RULE_LEAVES];
        problem->answer = (int64_t)row->counts[OUTFLANK_RULE_LEAVES].low;
        snprintf(problem->name, sizeof problem->name, "depth %d", problem->depth);
    }
    suite_free(&suite);
}

static void add_builtin(Workload *workload, const Builtin *builtin, int most) {
    workload->left_out = most < builtin->count;
    most = most < builtin->count ? most : builtin->count;
    workload->default_repeats = builtin->repeats;
    workload->perft = !builtin->positions;
    if (workload->perft)
        add_published_counts(workload, most);
    else
        add_builtin_positions(workload, (const char *)builtin->positions, most);
}

/* Not print_problem, whose JSON would break up the one document. */
static void add_input(Workload *workload, Arguments operands, int most) {
    Input *input = input_open(operands, INPUT_POSITIONS);
    for (Item item; input && input_next(input, &item);) {
        if ((workload->left_out = workload->count == most))
            break;
        if (item.kind == ITEM_GOOD)
            add_record(workload, &item.record);
        else if (item.problem_number <= MAX_MESSAGES)
            report_item(&item, "%s", item.record.error);
        if (item.kind == ITEM_BAD)
            note_exit(exit_code_for(item.status));
    }
    input_close(input);
}

static const Builtin *builtin_named(const char *name) {
    for (size_t i = 0; i < sizeof builtins / sizeof *builtins; i++)
        if (strcmp(builtins[i].name, name) == 0)
            return &builtins[i];
    return NULL;
}

bool workload_load(Workload *workload, Arguments operands, int most) {
    const char *name = operands.count > 0 ? operands.values[0] : builtins[0].name;
    *workload = (Workload){.name = name, .default_repeats = 3};
    if (operands.count > 1 && refuse_operands((Arguments){1, operands.values + 1}))
        return false;
    if (builtin_named(name))
        add_builtin(workload, builtin_named(name), most);
    else if (strcmp(name, "-") == 0 || outflank_is_literal(name) || access(name, F_OK) == 0)
        add_input(workload, operands, most);
    else
        return fail(EXIT_BAD_INPUT,
                    "'%s' is neither a file nor a suite; 'outflank bench --help' lists those",
                    name);
    if (workload->count > MAX_PROBLEMS)
        return fail(EXIT_BAD_INPUT, "%s holds more than %d positions; see --first", name,
                    MAX_PROBLEMS);
    return !interrupted() &&
           (workload->count > 0 || fail(EXIT_BAD_INPUT, "%s holds no positions", name));
}

/* FNV-1a. */
Label workload_digest(const Workload *workload) {
    uint64_t hash = 0xcbf29ce484222325;
    for (int i = 0; i < workload->count; i++) {
        const Problem *problem = &workload->problems[i];
        uint64_t words[] = {problem->position.black, problem->position.white,
                            problem->position.side, problem->depth};
        for (size_t byte = 0; byte < sizeof words; byte++)
            hash = (hash ^ (words[byte / 8] >> byte % 8 * 8 & 255)) * 0x100000001b3;
    }
    Label label;
    snprintf(label.text, sizeof label.text, "%016" PRIx64, hash);
    return label;
}

int workload_known(const Workload *workload) {
    int known = 0;
    for (int i = 0; i < workload->count; i++)
        known += workload->problems[i].known;
    return known;
}
