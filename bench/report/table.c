#include "report/table.h"

#include <inttypes.h>

#include "report/row.h"
#include "run/facts.h"

static const char *text_in(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

/* Nothing if there is no `value`. */
static void add_line(Text *text, const char *start, const char *value) {
    if (!value)
        return;
    text_add(text, start);
    text_add_printable(text, value);
    text_add(text, "\n");
}

static void add_warnings(Text *text, const char *indent, const json_t *warnings) {
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        text_printf(text, "%s%sWarning:%s", indent, style(YELLOW), style(PLAIN));
        add_line(text, " ", json_string_value(json_array_get(warnings, i)));
    }
}

/* 0 if it has no scores. */
static int version_of(const json_t *row) {
    return (int)json_integer_value(json_object_get(json_object_get(row, "scores"), "version"));
}

static void add_score_cell(Text *text, const json_t *scores, const char *name) {
    double value = json_number_value(json_object_get(scores, name));
    double high = json_number_value(
        json_array_get(json_object_get(json_object_get(scores, "intervals"), name), 1));
    if (high > 0)
        text_printf(text, "%7s ±%2.0f%%  ", abbreviated(value).text, 100 * (high / value - 1));
    else
        text_printf(text, "%12s  ", value > 0 ? grouped((uint64_t)value).text : "-");
}

static void add_row(Text *text, const json_t *row) {
    for (ScoreKind kind = 0; version_of(row) && kind < SCORE_KINDS; kind++)
        add_score_cell(text, json_object_get(row, "scores"), score_names[kind]);
    add_line(text, "", text_in(row, "name"));
}

static void add_row_details(Text *text, const json_t *row) {
    const json_t *scaling = json_object_get(row, "scaling");
    const json_t *most = json_array_get(scaling, json_array_size(scaling) - 1);
    if (text_in(row, "label"))
        add_line(text, "    ", text_in(row, "cpu"));
    add_line(text, json_is_true(json_object_get(row, "reference")) ? "    Shipped: " : "    ",
             text_in(row, "settings"));
    add_line(text, "    Cores: ", text_in(row, "cores_used"));
    if (most) {
        text_printf(text, "    %s%s for the suite",
                    json_is_true(json_object_get(row, "complete")) ? "" : "Cut short: ",
                    duration_label(json_real_value(json_object_get(most, "seconds"))).text);
        add_line(text, " ", text_in(row, "suite") ? text_in(row, "suite") : "");
    }
    add_line(text, "    ", text_in(json_object_get(row, "limit"), "text"));
    add_warnings(text, "    ", json_object_get(row, "warnings"));
}

static void add_score_columns(Text *text) {
    text_add(text, style(BOLD));
    for (ScoreKind kind = 0; kind < SCORE_KINDS; kind++)
        text_printf(text, "%12s  ", score_names[kind]);
    text_printf(text, "result%s\n", style(PLAIN));
}

static void add_version_heading(Text *text, int version) {
    if (version == 0) {
        text_add(text, "Without scores\n");
        return;
    }
    text_printf(text, "Scores of version %d, in %s. Higher is better.\n", version,
                version < FIRST_VERSION_IN_NODES ? "points"
                                                 : "useful nodes a second, and leaves for perft");
    if (version >= FIRST_VERSION_IN_NODES)
        text_add(text, "95% of reruns should fall within each ±.\n");
    add_score_columns(text);
}

/* The highest version among the rows that is below `limit`, or -1. */
static int version_below(const json_t *rows, int limit) {
    int highest = -1;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        int version = version_of(json_array_get(rows, i));
        highest = version < limit && version > highest ? version : highest;
    }
    return highest;
}

void print_rows(const json_t *rows) {
    Text text = {0};
    for (int version = INT32_MAX; (version = version_below(rows, version)) >= 0;) {
        text_add(&text, text.length ? "\n" : "");
        add_version_heading(&text, version);
        for (size_t i = 0; i < json_array_size(rows); i++)
            if (version_of(json_array_get(rows, i)) == version) {
                add_row(&text, json_array_get(rows, i));
                add_row_details(&text, json_array_get(rows, i));
            }
    }
    output_text(&text);
    text_free(&text);
}

static void add_figures(Text *text, Step step) {
    text_printf(text, " %15s %10.3f %7s %8s", grouped((uint64_t)step.nodes).text, step.seconds,
                percent_label(step.spread).text, abbreviated(step.nodes_per_second).text);
}

/* The first wrong one of any run, or else the first. */
static Sample sample_to_show(const SuiteRuns *suite, int problem) {
    for (int i = 0; i < suite->run_count; i++)
        if (suite->runs[i].samples[problem].wrong)
            return suite->runs[i].samples[problem];
    return suite->runs[0].samples[problem];
}

static void add_problem(Text *text, const SuiteRuns *suite, int step, int index) {
    const Problem *problem = &suite->workload.problems[index];
    Sample sample = sample_to_show(suite, index);
    if (problem->depth > 0)
        text_printf(text, "%13s", "");
    else
        text_printf(text, "%7d %+5" PRId64, outflank_empties(&problem->position), sample.answer);
    add_figures(text, suite_step(suite, step, index));
    text_add(text, "  ");
    text_add_printable(text, problem->name);
    if (sample.wrong)
        text_printf(text, "  %sWRONG%s", style(RED), style(PLAIN));
    text_add(text, "\n");
}

static void add_problems(Text *text, const SuiteRuns *suite, int step) {
    const Workload *workload = &suite->workload;
    Step total = suite_step(suite, step, WHOLE_SUITE);
    text_printf(text, "\n%d thread%s, median of %d run%s\n", total.threads, plural(total.threads),
                total.repeats, plural(total.repeats));
    text_printf(text, "%s%13s %15s %10s %7s %8s  position%s\n", style(BOLD),
                workload->perft ? "" : "empties score", "nodes", "seconds", "spread", "nodes/s",
                style(PLAIN));
    for (int i = 0; i < workload->count && i < MAX_SHOWN; i++)
        add_problem(text, suite, step, i);
    if (workload->count > MAX_SHOWN)
        text_printf(text, "and %d more, which --json lists\n", workload->count - MAX_SHOWN);
    text_printf(text, "%s%13s", style(BOLD), "total");
    add_figures(text, total);
    text_printf(text, "%s\n", style(PLAIN));
}

static void add_scaling(Text *text, const SuiteRuns *suite) {
    int base = suite->sweep.threads[0];
    text_printf(text, "\nScaling, against %d thread%s\n", base, plural(base));
    text_printf(text, "%s%7s %9s %7s %8s %8s %10s %11s %6s %12s%s\n", style(BOLD), "threads",
                "seconds", "spread", "nodes/s", "speed-up", "efficiency", "extra nodes", "idle",
                "thread speed", style(PLAIN));
    for (int i = 0; i < steps_measured(suite); i++) {
        Step step = suite_step(suite, i, WHOLE_SUITE);
        text_printf(
            text, "%7d %9.3f %7s %8s %8.2f %10s %11s %6s %12s\n", step.threads, step.seconds,
            percent_label(step.spread).text, abbreviated(step.nodes_per_second).text, step.speedup,
            percent_label(step.losses.efficiency).text, percent_label(step.losses.extra_nodes).text,
            percent_label(step.losses.idle).text, percent_label(step.losses.thread_speed).text);
    }
}

static void add_verdict(Text *text, const Result *result) {
    const SuiteRuns *suite = &result->suite;
    int count = suite->workload.count;
    int known = workload_known(&suite->workload);
    if (!result_right(result))
        text_printf(text, "\n%sSome answers were WRONG, so there is no score.%s", style(RED),
                    style(PLAIN));
    else if (known == count)
        text_add(text, "\nEvery answer matched the known one.");
    else
        text_printf(text,
                    "\n%d of %d answers were known, and matched. The others were checked only "
                    "against their own lines and between runs.",
                    known, count);
    if (!runs_complete(suite))
        text_printf(text, " Stopped after %d of %d runs.", suite->run_count,
                    suite->sweep.count * suite->repeats);
    else if (!result_complete(result))
        text_add(text, " Stopped before the scores were ready.");
    if (suite->workload.left_out)
        text_printf(text, " The suite was cut to its first %d position%s.", count, plural(count));
    text_add(text, "\n");
}

static void add_scores(Text *text, const Scores *scores) {
    static const char *const meanings[SCORE_KINDS] = {"one thread", "all threads on one position",
                                                      "all threads, a position each",
                                                      "all threads, arithmetic alone"};
    text_printf(text, "\nScores of version %d, on %d thread%s, %g s each. Higher is better.\n",
                scores->version, scores->threads, plural(scores->threads), scores->seconds);
    text_printf(text, "%48s\n", "95% of reruns");
    for (ScoreKind kind = 0; kind < SCORE_KINDS; kind++) {
        const Score *score = &scores->of[kind];
        text_printf(text, "%s%-6s %7s%s %-15s %7s to %7s  %s\n", style(BOLD), score_names[kind],
                    abbreviated(score->value).text, style(PLAIN),
                    kind == PERFT ? "leaves/s" : "useful nodes/s", abbreviated(score->low).text,
                    abbreviated(score->high).text, meanings[kind]);
    }
}

static void add_nearest(Text *text, const Scores *scores) {
    json_t *rows = nearest_shipped_rows(scores);
    if (json_array_size(rows) > 0) {
        text_add(text, "\nThe nearest of the results that ship with Outflank\n");
        add_score_columns(text);
    }
    for (size_t i = 0; i < json_array_size(rows); i++)
        add_row(text, json_array_get(rows, i));
    json_decref(rows);
}

void print_result(const Result *result) {
    const SuiteRuns *suite = &result->suite;
    json_t *cores_used = describe_cores_used(&result->machine);
    json_t *limit = encode_result_limit(result);
    Text text = {0};
    add_line(&text, "Label     ", result->label);
    add_facts(&text, &result->machine, &result->config);
    add_line(&text, "Placement ", json_string_value(cores_used));
    add_fact(&text, "Suite", suite->workload.name);
    add_problems(&text, suite, steps_measured(suite) - 1);
    if (steps_measured(suite) > 1)
        add_scaling(&text, suite);
    add_verdict(&text, result);
    add_line(&text, "", text_in(limit, "text"));
    if (result->scores.version)
        add_scores(&text, &result->scores);
    add_warnings(&text, "", result->warnings);
    if (result->scores.version)
        add_nearest(&text, &result->scores);
    output_text(&text);
    text_free(&text);
    json_decref(limit);
    json_decref(cores_used);
}
