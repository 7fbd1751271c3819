/* `outflank generate`: seeded positions, from self-play or from games. */
#include <inttypes.h>

#include "frame/frame.h"

enum { NOT_CHOSEN = -1, USUAL_COUNT = 100, NO_MARGIN = 65 };

static struct {
    Range empties, margin;
    uint64_t count, seed;
    int kind, per_game;
    bool unique, from;
} settings = {.empties = {20, 20}, .margin.last = NO_MARGIN, .seed = 1, .kind = NOT_CHOSEN};

/* The kinds are in the order of outflank_kind. */
static const Option generate_options[] = {
    RANGE_OPTION("empties", "N[-M]", &settings.empties, 1, 60,
                 "Empty squares in each position (20)"),
    UINT64_OPTION("count", "N", &settings.count, 1, INT64_MAX,
                  "How many positions (100, or all those of the games given)"),
    CHOICE_OPTION("kind", "any|mixed|close|lopsided|set-up", &settings.kind,
                  "By estimated score; mixed, the default for self-play, is two close to one "
                  "lopsided"),
    RANGE_OPTION("margin", "N-M", &settings.margin, 0, 64,
                 "Only where one side is estimated to lead by so many discs"),
    FLAG_OPTION("unique", &settings.unique, "No position twice, in any symmetry"),
    FLAG_OPTION("from", &settings.from, "Take the positions from the GAMES that follow"),
    INT_OPTION("per-game", "N", &settings.per_game, 1, OUTFLANK_MOST_PER_GAME,
               "The most positions from one game of self-play (1)"),
    UINT64_OPTION("seed", "N", &settings.seed, 0, INT64_MAX,
                  "Seed of self-play and of set-up boards (1)"),
    END_OF_OPTIONS};

static void add_position(Text *text, const outflank_generated *generated) {
    if (shared.json) {
        text_add_json(text, with_member(encode_position(&generated->position), "game",
                                        encode_count(generated->game + 1)));
    } else {
        char line[OUTFLANK_POSITION_TEXT_SIZE];
        outflank_position_text(&generated->position, line);
        text_printf(text, "%s;\n", line);
    }
}

static bool add_next_game(outflank_generator *generator, outflank_solver *solver, Input *games) {
    for (Item item; input_next(games, &item);) {
        if (item.kind == ITEM_GOOD)
            return succeeded(outflank_generator_add_game(generator, solver, &item.record),
                             "take a game");
        print_problem(&item);
    }
    return false;
}

static void print_positions(outflank_generator *generator, outflank_solver *solver, Input *games) {
    enum { AT_A_TIME = 512 };
    uint64_t wanted = settings.count ? settings.count : games ? UINT64_MAX : USUAL_COUNT;
    uint64_t printed = 0;
    Text text = {0};
    outflank_status status = OUTFLANK_OK;
    while (printed < wanted) {
        outflank_generated positions[AT_A_TIME];
        size_t count;
        status =
            outflank_generate(generator, solver, positions,
                              wanted - printed < AT_A_TIME ? wanted - printed : AT_A_TIME, &count);
        for (size_t i = 0; i < count; i++)
            add_position(&text, &positions[i]);
        printed += count;
        if (status == OUTFLANK_END && games ? !add_next_game(generator, solver, games)
                                            : status != OUTFLANK_OK || !output_text(&text))
            break;
    }
    text_free(&text);
    if (status == OUTFLANK_END && !games)
        fail(EXIT_BAD_INPUT, "self-play finds only %" PRIu64 " such positions", printed);
    else if (status == OUTFLANK_END && (settings.count || printed == 0) && !interrupted())
        note("the games have only %" PRIu64 " such positions", printed);
    else if (status != OUTFLANK_END && status != OUTFLANK_STOPPED)
        succeeded(status, "generate positions");
}

static bool check_options(void) {
    if (settings.margin.last == 0)
        return fail(EXIT_BAD_INPUT, "--margin must reach at least 1; for level positions give 0-1");
    if (!settings.from)
        return options_need(input_options, "--from");
    return options_exclude("from", "per-game") &&
           (settings.kind == OUTFLANK_KIND_SET_UP || options_exclude("from", "seed"));
}

static void run_generate(Arguments operands) {
    if (!check_options())
        return;
    Input *games = settings.from ? input_open(operands, INPUT_RECORDS) : NULL;
    if (settings.from ? !games : refuse_operands(operands))
        return;
    outflank_kind usual_kind = settings.from ? OUTFLANK_KIND_ANY : OUTFLANK_KIND_MIXED;
    outflank_generation options = {
        .size = sizeof options,
        .seed = settings.seed,
        .flags = (settings.unique ? OUTFLANK_UNIQUE : 0) | (games ? OUTFLANK_FROM_GAMES : 0),
        .fewest_empties = (int)settings.empties.first,
        .most_empties = (int)settings.empties.last,
        .kind = settings.kind == NOT_CHOSEN ? (int)usual_kind : settings.kind,
        .least_margin = (int)settings.margin.first,
        .most_margin = settings.margin.last == NO_MARGIN ? 0 : (int)settings.margin.last,
        .per_game = settings.per_game};
    outflank_generator *generator = NULL;
    outflank_solver *solver = open_solver(&shared.config);
    if (solver && succeeded(outflank_generator_create(&options, &generator), "generate positions"))
        print_positions(generator, solver, games);
    outflank_generator_destroy(generator);
    close_solver(solver);
    input_close(games);
}

const Command generate_command = {
    .name = "generate",
    .operands = "[--from GAMES...]",
    .summary = "Write seeded positions, from self-play or from games",
    .details = "Self-play follows the weights, so a seed repeats within one version.",
    .options = {generate_options, input_options, weights_options},
    .run = run_generate,
};
