#include "perft/counter.h"

static void show_progress(const outflank_perft_progress *progress, void *question) {
    int depth = ((const Question *)question)->depth;
    double left = progress->fraction > 0 ? progress->seconds * (1 / progress->fraction - 1) : -1;
    if (left >= 0 && left < 1e9)
        progress_show("depth %d: %.1f%% after %s, about %s to go", depth, 100 * progress->fraction,
                      duration_label(progress->seconds).text, duration_label(left).text);
    else
        progress_show("depth %d: %s so far", depth, duration_label(progress->seconds).text);
}

static bool refuse_distinct(const Counter *counter, int depth) {
    outflank_config config = {.size = sizeof config};
    outflank_solver_config(counter->solver, &config);
    return fail(EXIT_BAD_INPUT,
                "the distinct positions of depth %d do not fit in %s of memory; each needs up to "
                "30 bytes: give a larger --hash or a smaller depth",
                depth, size_label(config.hash_bytes).text);
}

static outflank_perft_request request_for(const Counter *counter, Question *question, int kind) {
    return (outflank_perft_request){.size = sizeof(outflank_perft_request),
                                    .depth = question->depth,
                                    .rule = kind == DISTINCT ? OUTFLANK_RULE_GAMES : kind,
                                    .method = counter->method,
                                    .progress = show_progress,
                                    .user = question};
}

bool count_for(const Counter *counter, Question question, int kind, outflank_perft_result *result) {
    outflank_perft_request request = request_for(counter, &question, kind);
    result->size = sizeof *result;
    outflank_status status = (kind == DISTINCT ? outflank_perft_distinct : outflank_perft)(
        counter->solver, &question.position, &request, result);
    if (status == OUTFLANK_ERROR_LIMIT)
        return refuse_distinct(counter, question.depth);
    if (status == OUTFLANK_STOPPED)
        return fail(EXIT_STOPPED, "stopped before the count was complete");
    return succeeded(status, "count");
}

bool judge_program(const Counter *counter, Question question, int rule,
                   outflank_test_verdict *verdict) {
    outflank_perft_request request = request_for(counter, &question, rule);
    verdict->size = sizeof *verdict;
    return client_judged(
        counter->program,
        outflank_test_perft(counter->program->tester, &question.position, &request, verdict),
        verdict);
}

void add_other_rule(Text *text, int rule, int asked_rule, bool totals_fit) {
    if (rule != asked_rule)
        text_printf(text, "The program counts by the rule '%s', not '%s'%s: use --rule %s.\n",
                    rule_name(rule), rule_name(asked_rule),
                    totals_fit ? ", and its totals fit that" : "", rule_name(rule));
}

void add_agreement(Text *text) {
    text_printf(text, "%sThe program agrees.%s\n", style(GREEN), style(PLAIN));
}

const char *kind_name(int kind) {
    return kind == DISTINCT ? "distinct" : rule_name(kind);
}

bool counts_equal(outflank_count a, outflank_count b) {
    return a.low == b.low && a.high == b.high;
}

double count_as_double(outflank_count count) {
    return (double)count.high * 0x1p64 + (double)count.low;
}
