/* `outflank test`: the conformance suite for another solver. */
#include <stdlib.h>

#include "against/client.h"
#include "against/findings.h"
#include "io/encode/testing.h"
#include "test/junit.h"

static struct {
    bool windows;
    int protocol;
    double time_limit, timeout;
    uint64_t seed;
    const char *junit, *save, *only;
} settings = {.time_limit = 60};

static const Option test_options[] = {
    CHOICE_OPTION("protocol", "lines|nboard|cassio", &settings.protocol,
                  "How to talk to the program (default: lines)"),
    FLAG_OPTION("windows", &settings.windows, "Ask 'BOARD SIDE ALPHA BETA', and test windows too"),
    SECONDS_OPTION("time-limit", &settings.time_limit, "For the whole test (default: 60)"),
    SECONDS_OPTION("timeout", &settings.timeout,
                   "How long an answer may take (default: by the program's speed, at least 10)"),
    UINT64_OPTION("seed", "N", &settings.seed, 0, INT64_MAX, "Another draw of positions"),
    TEXT_OPTION("junit", "FILE", &settings.junit, "Write a report for CI"),
    TEXT_OPTION("save", "FILE", &settings.save, "Write the failing questions with their answers"),
    TEXT_OPTION("only", "FILE", &settings.only, "Ask only the questions of that file, in order"),
    END_OF_OPTIONS};

/* A suite that gets fewer answers than this misses many bugs. */
enum { FEW_POSITIONS = 1000 };

typedef struct Questions {
    outflank_question *at;
    size_t count;
    bool have_windows;
} Questions;

/* What the stages so far have found, in each form of output. */
typedef struct Report {
    int stages, failed, untried;
    uint64_t positions;
    Text table, diagnosis, times, saved;
    json_t *json;
    Junit junit;
} Report;

static int within_scores(int bound) {
    return bound < -64 ? -64 : bound > 64 ? 64 : bound;
}

static void add_question(Questions *questions, const outflank_record *record) {
    outflank_question question = {.position = record->position};
    if (record->flags & OUTFLANK_RECORD_WINDOW) {
        question.alpha = within_scores(record->window_lower);
        question.beta = within_scores(record->window_upper);
        questions->have_windows = true;
    }
    if ((questions->count & (questions->count - 1)) == 0) /* full at each power of two */
        questions->at =
            must_have(realloc(questions->at, (2 * questions->count + 1) * sizeof question));
    questions->at[questions->count++] = question;
}

static bool read_questions(Arguments file, Questions *questions) {
    Input *input = input_open(file, INPUT_POSITIONS);
    bool good = input != NULL;
    for (Item item; good && input_next(input, &item);) {
        good = item.kind == ITEM_GOOD;
        if (good)
            add_question(questions, &item.record);
        else
            print_problem(&item);
    }
    input_close(input);
    return good &&
           (questions->count > 0 || fail(EXIT_BAD_INPUT, "%s holds no questions", settings.only));
}

static void add_row(Report *report, const char *name, const outflank_test_verdict *verdict) {
    Text *table = &report->table;
    if (report->stages == 0)
        text_printf(table, "%s%-16s %9s %8s%s\n", style(DIM), "stage", "positions", "seconds",
                    style(PLAIN));
    text_printf(table, "%-16s %9s %8.1f  ", name, grouped(verdict->positions).text,
                verdict->seconds);
    if (verdict->ok)
        text_printf(table, "%sok%s", style(GREEN), style(PLAIN));
    else if (is_untried(verdict))
        text_printf(table, "%sout of time%s", style(YELLOW), style(PLAIN));
    else
        text_printf(table, "%sFAILED%s: %s", style(RED), style(PLAIN),
                    verdict->fault ? verdict->fault->mistake : "no answer");
    text_add(table, verdict->abandoned ? ", gave up on a slow answer\n" : "\n");
}

static void add_timings(Text *text, const outflank_test_verdict *verdict) {
    text_printf(text, "\n%s%7s %9s%s%s\n", style(DIM), "empties", "positions", times_heading,
                style(PLAIN));
    for (size_t i = 0; i < verdict->timing_count; i++) {
        const outflank_timing *timing = &verdict->timings[i];
        text_printf(text, "%7d %9d", timing->empties, timing->positions);
        add_times(text, timing->seconds, timing->program_seconds);
        text_add(text, "\n");
    }
}

/* As results of `solve --json`, whose scores every command reads as known answers. */
static void save_sequence(Text *saved, const outflank_test_verdict *verdict) {
    for (size_t i = 0; i < verdict->sequence_length; i++) {
        int score = verdict->sequence[i].score;
        json_t *question = with_members(
            encode_test_question(&verdict->sequence[i]),
            json_pack("{ss si si}", "status", "exact", "lower", score, "upper", score));
        if (verdict->fault && i + 1 == verdict->sequence_length)
            question =
                with_member(question, "answered", encode_program_score(verdict->fault->answered));
        text_add_json(saved, question);
    }
}

/* Only the first fault is shown in full: the same bug often fails every later stage. */
static bool add_stage(Report *report, const outflank_test_verdict *verdict) {
    const char *name = verdict->stage ? verdict->stage : "only";
    if (!shared.json)
        add_row(report, name, verdict);
    if (report->diagnosis.length == 0)
        add_findings(&report->diagnosis, verdict);
    if (verdict->timing_count > 0)
        add_timings(&report->times, verdict);
    save_sequence(&report->saved, verdict);
    report->json = with_element(report->json, encode_stage(verdict));
    junit_add(&report->junit, name, verdict);
    report->stages++;
    report->failed += verdict->fault || verdict->error;
    report->untried += is_untried(verdict);
    report->positions += verdict->positions;
    return output_text(&report->table);
}

static void conclude(Report *report, bool finished) {
    Text *out = &report->table;
    if (report->failed == 0 && report->times.length > 0)
        text_add(out, report->times.bytes);
    if (report->failed > 0) {
        if (report->diagnosis.length > 0)
            text_printf(out, "\n%s", report->diagnosis.bytes);
        text_printf(out, "\n%sThe program fails%s %d of %d stage%s.\n", style(RED), style(PLAIN),
                    report->failed, report->stages, plural(report->stages));
    } else if (report->untried > 0) {
        text_printf(
            out, "\n%sThe program has not passed%s: %d of %d stages need a longer --time-limit.\n",
            style(YELLOW), style(PLAIN), report->untried, report->stages);
    } else if (finished && !settings.only && report->positions < FEW_POSITIONS) {
        text_printf(out,
                    "\n%sNo fault, but in only %s positions%s: a longer --time-limit finds more.\n",
                    style(YELLOW), grouped(report->positions).text, style(PLAIN));
    } else if (finished) {
        text_printf(out, "\n%sThe program passes%s on %s position%s.\n", style(GREEN), style(PLAIN),
                    grouped(report->positions).text, plural(report->positions));
    }
    output_text(out);
}

/* Whether the test came to its end. */
static bool run_stages(const Client *client, const Questions *only, Report *report) {
    outflank_test_verdict verdict = {.size = sizeof verdict};
    if (only->count > 0) {
        outflank_status status =
            outflank_test_positions(client->tester, only->at, only->count, &verdict);
        return client_judged(client, status, &verdict) && add_stage(report, &verdict);
    }
    for (outflank_status status;
         (status = outflank_test_stage(client->tester, &verdict)) != OUTFLANK_END;)
        if (!client_judged(client, status, &verdict) || !add_stage(report, &verdict))
            return false;
    return true;
}

static void test_and_report(const Client *client, const Questions *only) {
    Report report = {.json = json_array()};
    text_add(&report.saved, "");
    bool finished = run_stages(client, only, &report);
    bool ok = report.failed + report.untried == 0;
    if (finished && ok && report.positions == 0)
        finished = fail(EXIT_STOPPED, "the program was asked nothing");
    if (shared.json)
        print_json(json_pack("{sb sO}", "ok", finished && ok, "stages", report.json));
    else
        conclude(&report, finished);
    if (settings.junit && (finished || report.failed > 0))
        junit_save(&report.junit, client->command, settings.junit);
    if (settings.save && (finished || report.failed > 0))
        save_file(settings.save, report.saved.bytes, report.saved.length);
    json_decref(report.json);
    Text *texts[] = {&report.table, &report.diagnosis, &report.times, &report.saved,
                     &report.junit.cases};
    for (size_t i = 0; i < sizeof texts / sizeof(Text *); i++)
        text_free(texts[i]);
}

static bool usage_is_right(Arguments operands, Arguments only) {
    if (operands.count != 1 || !*operands.values[0])
        return fail(EXIT_BAD_INPUT,
                    "give one command, in quotes if it has blanks: outflank test './my-solver -q'");
    return options_exclude("only", "seed") && check_output("--junit", settings.junit, only) &&
           check_output("--save", settings.save, only);
}

static void test_program(const char *command, const Questions *only) {
    bool windows = settings.windows || only->have_windows;
    if (windows && settings.protocol == OUTFLANK_PROTOCOL_NBOARD) {
        fail(EXIT_BAD_INPUT, "NBoard's protocol has no windows");
        return;
    }
    outflank_test_options options = {.protocol = settings.protocol,
                                     .flags = windows ? OUTFLANK_WINDOW : 0,
                                     .seed = settings.seed,
                                     .time_limit = settings.time_limit,
                                     .timeout = settings.timeout};
    outflank_solver *solver = open_solver(&shared.config);
    Client client = {0};
    if (solver && client_open(&client, command, solver, options))
        test_and_report(&client, only);
    client_close(&client);
    close_solver(solver);
}

static void run_test(Arguments operands) {
    Arguments file = {settings.only != NULL, (char **)&settings.only};
    Questions only = {0};
    if (usage_is_right(operands, file) && (!settings.only || read_questions(file, &only)))
        test_program(operands.values[0], &only);
    free(only.at);
}

const Command test_command = {
    .name = "test",
    .operands = "'COMMAND'",
    .summary = "Find the bug in another solver",
    .details = "COMMAND is run through the shell. It reads lines of 'BOARD SIDE', and answers\n"
               "each with 'SCORE' or 'SCORE MOVE'. The positions grow with its speed.",
    .options = {test_options},
    .run = run_test,
};
