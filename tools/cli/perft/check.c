#include "perft/check.h"

#include <inttypes.h>

typedef struct Score {
    int right, wrong, left_out;
    int program_rule; /* changes if the program proves to follow another */
} Score;

static uint64_t max_count(const Check *check) {
    if (check->max_count > 0)
        return check->max_count;
    if (check->counter->program)
        return 100000;
    return check->kinds[DISTINCT] ? 20000000 : 2000000000;
}

static void print_case(const Case *tried, int kind, json_t *findings) {
    json_t *row = json_pack("{si so si}", "index", tried->index, "name", encode_text(tried->name),
                            "line", tried->line);
    row = with_members(row, encode_position(&tried->question.position));
    row = with_members(row, json_pack("{si ss}", "depth", tried->question.depth, "rule",
                                      rule_name(kind == DISTINCT ? OUTFLANK_RULE_GAMES : kind)));
    if (kind == DISTINCT)
        row = with_member(row, "distinct", json_true());
    row = with_member(row, "expected", encode_leaves(tried->counts[kind]));
    print_json(with_members(row, findings));
}

static void name_case(Text *text, const Case *tried, int kind) {
    text_add_printable(text, tried->name);
    text_printf(text, " (line %d), depth %d, %s: ", tried->line, tried->question.depth,
                kind_name(kind));
}

/* Counts that fit another rule are wrong by this one, but the rest of the suite is worth trying
 * under that rule. A fault ends the check: the same bug would fill the screen. */
static bool check_program(const Check *check, const Case *tried, int kind, Score *score,
                          Text *out) {
    outflank_test_verdict verdict;
    if (!judge_program(check->counter, tried->question, score->program_rule, &verdict))
        return false;
    bool fits = !verdict.fault && !verdict.error;
    score->program_rule = verdict.rule;
    score->right += fits;
    score->wrong += !fits;
    verdict.ok = fits && verdict.rule == kind;
    if (shared.json) {
        print_case(tried, kind, encode_count_findings(&verdict, kind));
    } else if (!fits) {
        name_case(out, tried, kind);
        text_add(out, verdict.fault ? "a difference\n" : "no answer\n");
        add_other_rule(out, verdict.rule, kind, false);
        add_findings(out, &verdict);
    }
    return fits;
}

/* Whether to go on. With a program, Outflank's own count is shown only if the suite disputes it. */
static bool check_count(const Check *check, const Case *tried, int kind, Score *score, Text *out) {
    outflank_perft_result ours;
    if (tried->counts[kind].high > 0 || tried->counts[kind].low > max_count(check)) {
        score->left_out++;
        return true;
    }
    if (!count_for(check->counter, tried->question, kind, &ours))
        return false;
    bool right = counts_equal(ours.count, tried->counts[kind]);
    if (right && check->counter->program)
        return check_program(check, tried, kind, score, out);
    score->right += right;
    score->wrong += !right;
    if (!right)
        note_exit(EXIT_DISAGREED);
    if (shared.json) {
        print_case(tried, kind,
                   json_pack("{so sf sb}", "count", encode_leaves(ours.count), "seconds",
                             ours.seconds, "ok", right));
    } else if (!right) {
        name_case(out, tried, kind);
        text_printf(out, "Outflank counts %s, the suite says %s\n", count_label(ours.count).text,
                    count_label(tried->counts[kind]).text);
    }
    return true;
}

static void summarise(const Check *check, int rule, Score score, bool finished) {
    if (finished && score.right + score.wrong == 0)
        fail(EXIT_BAD_INPUT,
             "the suite has no count of that kind up to %" PRIu64 "; see --max-count",
             max_count(check));
    if (shared.json)
        return;
    Text out = {0};
    if (finished && score.program_rule != rule)
        add_other_rule(&out, score.program_rule, rule, true);
    else if (check->counter->program && finished && score.right > 0 && score.wrong == 0)
        add_agreement(&out);
    text_printf(&out, "%d right, %s%d wrong%s", score.right, style(score.wrong ? RED : PLAIN),
                score.wrong, style(PLAIN));
    if (!finished)
        text_add(&out, "; the rest were not tried");
    else if (score.left_out > 0)
        text_printf(&out, "; %d above %s left out (see --max-count)", score.left_out,
                    grouped(max_count(check)).text);
    text_add(&out, "\n");
    output_text(&out);
    text_free(&out);
}

void run_check(const Check *check) {
    int first_kind = 0;
    while (!check->kinds[first_kind])
        first_kind++;
    Score score = {.program_rule = first_kind};
    Text out = {0};
    bool going = true;
    for (size_t i = 0; i < check->suite->length; i++)
        for (int kind = 0; kind < KINDS && going; kind++)
            if (check->kinds[kind] && check->suite->cases[i].known[kind]) {
                going = check_count(check, &check->suite->cases[i], kind, &score, &out);
                output_text(&out);
            }
    text_free(&out);
    summarise(check, first_kind, score, going);
}
