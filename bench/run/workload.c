#include "run/workload.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The build makes these from positions/. */
extern const unsigned char ffo_1_19[], ffo_20_39[], ffo_40_59[], ffo_60_79[], scored[];

/* The published counts of leaves from the start. */
enum { FIRST_PERFT_DEPTH = 9, PERFT_DEPTHS = 5 };
static const int64_t perft_counts[PERFT_DEPTHS] = {3005288, 24571284, 212258800, 1939886636,
                                                   18429641748};

typedef struct Builtin {
    const char *name;
    const unsigned char *positions; /* null for perft */
    int count;
    int repeats;
    int empties; /* if not 0, only the positions of that size */
} Builtin;

static const Builtin builtins[] = {
    {"quick", ffo_40_59, 8, 3, 0},      {"ffo-1-19", ffo_1_19, 19, 5, 0},
    {"ffo-20-39", ffo_20_39, 20, 3, 0}, {"ffo-40-49", ffo_40_59, 10, 3, 0},
    {"ffo-40-59", ffo_40_59, 20, 1, 0}, {"ffo-60-79", ffo_60_79, 20, 1, 0},
    {"scored", scored, 32, 3, 22},      {"scored-24", scored, 16, 3, 24},
    {"scored-26", scored, 12, 3, 26},   {"scored-28", scored, 8, 3, 28},
    {"perft", NULL, PERFT_DEPTHS, 3, 0}};

static Problem *add_problem(Workload *workload, outflank_position position) {
    int count = workload->count++;
    if ((count & (count + 1)) == 0)
        workload->problems =
            must_have(realloc(workload->problems, (2 * (size_t)count + 1) * sizeof(Problem)));
    Problem *problem = &workload->problems[count];
    *problem = (Problem){.position = position};
    snprintf(problem->name, sizeof problem->name, "%d", workload->count);
    return problem;
}

static void add_record(Workload *workload, const outflank_record *record, bool is_scored) {
    Problem *problem = add_problem(workload, record->position);
    /* A position's comment is its name, except in the scored set, where it is its nodes. */
    if (is_scored)
        problem->useful_nodes = strtoull(record->name, NULL, 10);
    else if (record->name[0])
        memcpy(problem->name, record->name, sizeof problem->name);
    problem->known = record->flags & OUTFLANK_RECORD_SCORE;
    problem->answer = record->score;
    for (int i = 0; i < record->known_count; i++)
        if (record->known[i].score < record->score && record->known[i].move != OUTFLANK_PASS)
            problem->worse_moves |= (uint64_t)1 << record->known[i].move;
}

static void add_builtin_positions(Workload *workload, const Builtin *builtin, int most) {
    const char *text = (const char *)builtin->positions;
    outflank_reader *reader = NULL;
    outflank_record record = {.size = sizeof record};
    if (succeeded(outflank_reader_open_memory(text, strlen(text), NULL, &reader), "read the suite"))
        while (workload->count < most && outflank_reader_next(reader, &record) == OUTFLANK_OK)
            if (!builtin->empties || builtin->empties == outflank_empties(&record.position))
                add_record(workload, &record, builtin->positions == scored);
    outflank_reader_close(reader);
}

static void add_perft_counts(Workload *workload, int most) {
    for (int i = 0; i < most; i++) {
        Problem *problem = add_problem(workload, outflank_start_position());
        problem->depth = FIRST_PERFT_DEPTH + i;
        problem->known = true;
        problem->useful_nodes = problem->answer = perft_counts[i];
        snprintf(problem->name, sizeof problem->name, "depth %d", problem->depth);
    }
}

static void add_builtin(Workload *workload, const Builtin *builtin, int most) {
    workload->left_out = most < builtin->count;
    most = most < builtin->count ? most : builtin->count;
    workload->default_repeats = builtin->repeats;
    workload->perft = !builtin->positions;
    if (workload->perft)
        add_perft_counts(workload, most);
    else
        add_builtin_positions(workload, builtin, most);
}

/* Not print_problem, whose JSON would break up the one document. */
static void add_input(Workload *workload, const char *name, int most) {
    Input *input = input_open((Arguments){1, (char *[]){(char *)name}}, INPUT_POSITIONS);
    for (Item item; input && input_next(input, &item);) {
        if ((workload->left_out = workload->count == most))
            break;
        if (item.kind == ITEM_GOOD)
            add_record(workload, &item.record, false);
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

bool is_builtin_suite(const char *name) {
    return builtin_named(name) != NULL;
}

bool workload_load(Workload *workload, const char *name, int most) {
    *workload = (Workload){.name = name, .default_repeats = 3};
    if (builtin_named(name))
        add_builtin(workload, builtin_named(name), most);
    else if (strcmp(name, "-") == 0 || outflank_is_literal(name) || access(name, F_OK) == 0)
        add_input(workload, name, most);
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
