/* `outflank perft`: its options, and the plain count. */
#include <stdlib.h>
#include <string.h>

#include "perft/check.h"

enum { RULE_NOT_GIVEN = -1 };

static struct {
    int rule;
    bool divide, no_hash, no_bulk, distinct, check;
    const char *against;
    double timeout;
    uint64_t max_count;
} settings = {.rule = RULE_NOT_GIVEN};

/* The shared option, with a meaning for zero. */
static bool parse_hash(const Option *option, const char *value) {
    char *unit = NULL;
    settings.no_hash =
        strtod(value, &unit) == 0 && unit > value && !unit[strspn(unit, "KMGTiBkmgtb")];
    return settings.no_hash || parse_size(option, value);
}

static const Option perft_options[] = {
    CHOICE_OPTION("rule", "leaves|games|free-pass|one-pass", &settings.rule,
                  "How passes and finished games count (default: leaves)"),
    FLAG_OPTION("divide", &settings.divide, "Give the count under each first move"),
    TYPED_OPTION("hash", "SIZE", parse_hash, uint64_t, &shared.config.hash_bytes,
                 OUTFLANK_MIN_HASH_BYTES, OUTFLANK_MAX_HASH_BYTES,
                 "Most memory for the cache; 0 walks every node, with no cache and no symmetry"),
    FLAG_OPTION("no-bulk", &settings.no_bulk, "As --hash 0, and play out the last ply too"),
    FLAG_OPTION("distinct", &settings.distinct, "Count distinct positions, not lines of play"),
    TEXT_OPTION("against", "COMMAND", &settings.against,
                "Test a program that answers each line 'BOARD SIDE DEPTH' with its count"),
    SECONDS_OPTION(
        "timeout", &settings.timeout,
        "How long that program may take for an answer (default: 10, and more for large counts)"),
    FLAG_OPTION("check", &settings.check, "Run a suite of known counts: FILE, or the built-in one"),
    UINT64_OPTION("max-count", "N", &settings.max_count, 1, INT64_MAX,
                  "With --check, leave out counts above N (default: those that take long)"),
    END_OF_OPTIONS};

static int chosen_rule(void) {
    if (settings.distinct)
        return OUTFLANK_RULE_GAMES;
    return settings.rule == RULE_NOT_GIVEN ? OUTFLANK_RULE_LEAVES : settings.rule;
}

static outflank_perft_method chosen_method(void) {
    if (settings.no_bulk)
        return OUTFLANK_PERFT_PLAYED;
    return settings.no_hash ? OUTFLANK_PERFT_BULK : OUTFLANK_PERFT_HASHED;
}

static const char *conflict(void) {
    if (settings.distinct && (settings.divide || settings.against))
        return "--distinct goes with neither --divide nor --against";
    if (settings.distinct && chosen_method() != OUTFLANK_PERFT_HASHED)
        return "--distinct has to keep its positions, so it goes with neither --hash 0 nor "
               "--no-bulk";
    if (settings.distinct && settings.rule != RULE_NOT_GIVEN && settings.rule != chosen_rule())
        return "--distinct counts by the rule 'games' only";
    return NULL;
}

static bool options_agree(Arguments operands) {
    if (conflict())
        return fail(EXIT_BAD_INPUT, "%s", conflict());
    bool has_input = !settings.check && operands.count > 1;
    return options_exclude("check", "divide") && option_needs("timeout", "against") &&
           option_needs("max-count", "check") &&
           (has_input || (options_need(input_options, "an INPUT after the depth") &&
                          options_need(empties_options, "an INPUT after the depth")));
}

static const char *method_name(void) {
    static const char *const names[] = {"hashed", "bulk", "played"};
    return names[chosen_method()];
}

static json_t *encode_result_of_count(const outflank_perft_result *result) {
    json_t *object =
        json_pack("{so sf}", "count", encode_leaves(result->count), "seconds", result->seconds);
    if (!settings.divide)
        return object;
    json_t *divide = json_object();
    for (int i = 0; i < result->move_count; i++)
        divide = with_member(divide, outflank_move_name(result->moves[i].move),
                             encode_leaves(result->moves[i].count));
    return with_member(object, "divide", divide);
}

static void add_count_text(Text *text, int depth, const outflank_perft_result *result) {
    Label total = count_label(result->count);
    for (int i = 0; settings.divide && i < result->move_count; i++)
        text_printf(text, "%-4s %*s\n", outflank_move_name(result->moves[i].move),
                    (int)strlen(total.text), count_label(result->moves[i].count).text);
    text_printf(text, "%s%s%s at depth %d (", style(BOLD), total.text, style(PLAIN), depth);
    if (settings.distinct)
        text_add(text, "distinct positions");
    else
        text_printf(text, "rule %s, %s", kind_name(chosen_rule()), method_name());
    text_printf(text, ") in %s", duration_label(result->seconds).text);
    if (result->seconds >= 0.01)
        text_printf(text, ", %s a second",
                    abbreviated(count_as_double(result->count) / result->seconds).text);
    text_add(text, "\n");
}

static json_t *encode_settings(Question question) {
    json_t *object = with_members(
        encode_position(&question.position),
        json_pack("{si ss}", "depth", question.depth, "rule", rule_name(chosen_rule())));
    return settings.distinct ? with_member(object, "distinct", json_true())
                             : with_member(object, "method", json_string(method_name()));
}

/* Of the positions that were put to the program. */
typedef struct Tally {
    uint64_t right, wrong;
} Tally;

/* The program goes first: a bug at depth 3 need not wait for our count of depth 16. Returns whether
 * to go on to the next position. */
static bool count_item(const Counter *counter, const Item *item, int depth, Tally *tally) {
    Question question = {item->record.position, depth};
    outflank_test_verdict verdict = {.rule = chosen_rule()};
    if (counter->program && !judge_program(counter, question, chosen_rule(), &verdict))
        return false;
    bool fits = !verdict.fault && !verdict.error;
    outflank_perft_result result;
    if (fits &&
        !count_for(counter, question, settings.distinct ? DISTINCT : chosen_rule(), &result))
        return false;
    tally->right += verdict.ok;
    tally->wrong += counter->program && !verdict.ok;
    if (shared.json) {
        json_t *row = encode_settings(question);
        if (fits)
            row = with_members(row, encode_result_of_count(&result));
        if (counter->program)
            row = with_members(row, encode_count_findings(&verdict, chosen_rule()));
        return print_item_json(item, row) && !verdict.error;
    }
    Text out = {0};
    if (fits)
        add_count_text(&out, depth, &result);
    add_other_rule(&out, verdict.rule, chosen_rule(), fits);
    add_findings(&out, &verdict);
    output_text(&out);
    text_free(&out);
    return !verdict.error;
}

/* One verdict for all the positions, so that the last line never hides a fault. */
static void conclude(Tally tally, bool finished) {
    Text out = {0};
    if (tally.wrong > 0 && tally.right + tally.wrong > 1)
        text_printf(&out, "%sThe program fails%s on %s of %s positions.\n", style(RED),
                    style(PLAIN), grouped(tally.wrong).text,
                    grouped(tally.right + tally.wrong).text);
    else if (tally.right > 0 && finished)
        add_agreement(&out);
    if (!shared.json)
        output_text(&out);
    text_free(&out);
}

static void count_inputs(const Counter *counter, Arguments inputs, int depth) {
    Tally tally = {0};
    Item item = {.index = 1, .literal = true, .record.position = outflank_start_position()};
    Input *input = inputs.count > 0 ? input_open(inputs, INPUT_POSITIONS) : NULL;
    bool going = inputs.count > 0 || count_item(counter, &item, depth, &tally);
    while (input && going && input_next(input, &item))
        if (item.kind != ITEM_GOOD)
            print_problem(&item);
        else
            going = count_item(counter, &item, depth, &tally);
    input_close(input);
    conclude(tally, going && !interrupted());
}

static void check_suite(const Counter *counter, const char *path) {
    Suite suite;
    Check check = {&suite, counter, .max_count = settings.max_count};
    bool usual_rules = settings.rule == RULE_NOT_GIVEN && !counter->program;
    for (int rule = 0; rule < RULES && !settings.distinct; rule++)
        check.kinds[rule] =
            rule == chosen_rule() || (usual_rules && rule != OUTFLANK_RULE_ONE_PASS);
    check.kinds[DISTINCT] = settings.distinct;
    if (suite_load(&suite, path))
        run_check(&check);
    suite_free(&suite);
}

static bool read_operands(Arguments operands, int *depth) {
    if (settings.check)
        return operands.count == 0 ||
               !refuse_operands((Arguments){operands.count - 1, operands.values + 1});
    if (operands.count == 0)
        return fail(EXIT_BAD_INPUT, "no depth given: try 'outflank perft 10', or --check");
    int64_t number = 0;
    const char *rest = scan_integer(operands.values[0], 0, OUTFLANK_MAX_PLIES, &number);
    *depth = (int)number;
    return (rest && !*rest) ||
           fail(EXIT_BAD_INPUT, "depth '%s': expected a whole number from 0 to %d",
                operands.values[0], OUTFLANK_MAX_PLIES);
}

static void run_perft(Arguments operands) {
    int depth = 0;
    if (!options_agree(operands) || !read_operands(operands, &depth))
        return;
    Client client = {0};
    Counter counter = {open_solver(&shared.config), chosen_method(),
                       settings.against ? &client : NULL};
    outflank_test_options options = {.timeout = settings.timeout};
    if (counter.solver &&
        (!counter.program || client_open(&client, settings.against, counter.solver, options))) {
        if (settings.check)
            check_suite(&counter, operands.count > 0 ? operands.values[0] : NULL);
        else
            count_inputs(&counter, (Arguments){operands.count - 1, operands.values + 1}, depth);
    }
    client_close(&client);
    close_solver(counter.solver);
}

const Command perft_command = {
    .name = "perft",
    .operands = "DEPTH [INPUT...]",
    .summary = "Count the lines of play, or find the bug in another move generator",
    .details = "Counts from the standard start unless INPUT is given. The rules:\n"
               "  leaves     a pass is a ply, and a game that ends early counts 1\n"
               "  games      a pass is a ply, and a game that ends early counts 0\n"
               "  free-pass  a pass is no ply, and a game that ends early counts 1\n"
               "  one-pass   as games, but a game that ends just one ply early counts 1\n"
               "'outflank perft --check [FILE]' takes no depth.",
    .options = {perft_options, input_options, empties_options},
    .run = run_perft,
};
