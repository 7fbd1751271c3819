#include "perft/counter.h"

_Static_assert(sizeof(Label) >= OUTFLANK_COUNT_TEXT_SIZE, "a label holds any count");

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

bool count_for(const Counter *counter, Question question, int kind, outflank_perft_result *result) {
    outflank_perft_request request = {.size = sizeof request,
                                      .depth = question.depth,
                                      .rule = kind == DISTINCT ? OUTFLANK_RULE_GAMES : kind,
                                      .method = counter->method,
                                      .progress = show_progress,
                                      .user = &question};
    result->size = sizeof *result;
    outflank_status status = (kind == DISTINCT ? outflank_perft_distinct : outflank_perft)(
        counter->solver, &question.position, &request, result);
    if (status == OUTFLANK_ERROR_LIMIT)
        return refuse_distinct(counter, question.depth);
    if (status == OUTFLANK_STOPPED)
        return fail(EXIT_STOPPED, "stopped before the count was complete");
    return succeeded(status, "count");
}

const char *kind_name(int kind) {
    static const char *const names[KINDS] = {"leaves", "games", "free-pass", "one-pass",
                                             "distinct"};
    return names[kind];
}

bool counts_equal(outflank_count a, outflank_count b) {
    return a.low == b.low && a.high == b.high;
}

double count_as_double(outflank_count count) {
    return (double)count.high * 0x1p64 + (double)count.low;
}

Label count_label(outflank_count count) {
    Label label;
    outflank_count_text(count, label.text);
    return label;
}

void json_count(Text *json, const char *key, outflank_count count) {
    json_text(json, key, count_label(count).text);
}
