#include "perft/check.h"

#include <inttypes.h>

typedef struct Score {
    int right, wrong, left_out;
} Score;

static uint64_t max_count(const Check *check) {
    if (check->max_count > 0)
        return check->max_count;
    if (check->program)
        return 100000;
    return check->kinds[DISTINCT] ? 20000000 : 2000000000;
}

static void begin_case(Text *json, const Case *tried, int kind) {
    json_begin_object(json, NULL);
    json_int(json, "index", tried->index);
    json_text(json, "name", tried->name);
    json_int(json, "line", tried->line);
    json_position(json, &tried->question.position);
    json_int(json, "depth", tried->question.depth);
    json_text(json, "rule", kind_name(kind == DISTINCT ? OUTFLANK_RULE_GAMES : kind));
    if (kind == DISTINCT)
        json_bool(json, "distinct", true);
    json_count(json, "expected", tried->counts[kind]);
}

static void name_case(Text *text, const Case *tried, int kind) {
    text_add_printable(text, tried->name);
    text_printf(text, " (line %d), depth %d, %s: ", tried->line, tried->question.depth,
                kind_name(kind));
}

/* With a program, Outflank's own count is shown only if the suite disputes it. */
static Verdict check_ourselves(const Check *check, const Case *tried, int kind, Text *out) {
    outflank_perft_result result;
    if (!count_for(check->counter, tried->question, kind, &result))
        return NO_VERDICT;
    bool right = counts_equal(result.count, tried->counts[kind]);
    if (!right)
        note_exit(EXIT_DISAGREED);
    if (shared.json && (!right || !check->program)) {
        begin_case(out, tried, kind);
        json_count(out, "count", result.count);
        json_double(out, "seconds", result.seconds);
        json_bool(out, "ok", right);
        json_end_line(out);
    } else if (!right) {
        name_case(out, tried, kind);
        text_printf(out, "Outflank counts %s, the suite says %s\n", count_label(result.count).text,
                    count_label(tried->counts[kind]).text);
    }
    return right ? AGREES : DIFFERS;
}

/* Counts that fit another rule are wrong by this one, but the rest of the suite is worth trying
 * under that rule. A fault ends the check: the same bug would fill the screen. */
static bool check_program(Hunt *hunt, const Case *tried, int kind, Score *score, Text *out) {
    Fault fault;
    Verdict verdict = hunt_fault(hunt, tried->question, &fault);
    score->right += verdict == AGREES;
    score->wrong += verdict == DIFFERS || hunt->program->trouble.length > 0;
    if (shared.json) {
        begin_case(out, tried, kind);
        describe_verdict(out, hunt, kind, verdict, &fault);
        json_end_line(out);
    } else if (verdict != AGREES) {
        name_case(out, tried, kind);
        text_add(out, verdict == DIFFERS ? "a difference\n" : "no answer\n");
        describe_verdict(out, hunt, kind, verdict, &fault);
    }
    return verdict == AGREES;
}

/* Whether to go on. */
static bool check_count(const Check *check, Hunt *hunt, const Case *tried, int kind, Score *score) {
    if (tried->counts[kind].high > 0 || tried->counts[kind].low > max_count(check)) {
        score->left_out++;
        return true;
    }
    Text out = {0};
    Verdict verdict = check_ourselves(check, tried, kind, &out);
    bool going = verdict != NO_VERDICT;
    if (verdict == AGREES && check->program) {
        going = check_program(hunt, tried, kind, score, &out);
    } else {
        score->right += verdict == AGREES;
        score->wrong += verdict == DIFFERS;
    }
    output_text(&out);
    text_free(&out);
    return going;
}

static void summarise(const Check *check, const Hunt *hunt, int rule, Score score, bool finished) {
    if (finished && score.right + score.wrong == 0)
        fail(EXIT_BAD_INPUT,
             "the suite has no count of that kind up to %" PRIu64 "; see --max-count",
             max_count(check));
    if (shared.json)
        return;
    Text out = {0};
    if (check->program && finished && (hunt->rule != rule || (score.right > 0 && score.wrong == 0)))
        describe_verdict(&out, hunt, rule, AGREES, NULL);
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
    Hunt hunt = {check->counter, check->program, first_kind};
    Score score = {0};
    bool going = true;
    for (size_t i = 0; i < check->suite->length; i++)
        for (int kind = 0; kind < KINDS && going; kind++)
            if (check->kinds[kind] && check->suite->cases[i].known[kind])
                going = check_count(check, &hunt, &check->suite->cases[i], kind, &score);
    summarise(check, &hunt, first_kind, score, going);
}
