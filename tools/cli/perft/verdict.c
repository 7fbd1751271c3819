/* What a hunt found, in words or in JSON. */
#include "perft/hunt.h"

static const char *likely_cause(const Fault *fault) {
    const outflank_position *position = &fault->question.position;
    if (fault->question.depth == 0)
        return "Every position counts 1 at depth 0.";
    if (outflank_game_over(position))
        return "The game is over here: the program finds a move, or miscounts a finished game.";
    if (!outflank_legal_moves(position))
        return "The side to move must pass here: the program finds a move, or mishandles the pass.";
    if (fault->question.depth == 1)
        return "The program finds the wrong number of legal moves here.";
    return "The program counts the moves here rightly, and each position that they should lead to. "
           "So it flips the wrong discs for one of them, or plays a wrong square.";
}

static void add_fault_json(Text *json, const Fault *fault) {
    const outflank_position *position = &fault->question.position;
    json_begin_object(json, "fault");
    json_position(json, position);
    json_int(json, "depth", fault->question.depth);
    json_count(json, "expected", fault->expected);
    json_count(json, "answered", fault->answered);
    json_text(json, "cause", likely_cause(fault));
    json_trail(json, &fault->trail, position);
    json_end_object(json);
}

static void add_fault_text(Text *text, const Fault *fault) {
    const outflank_position *position = &fault->question.position;
    text_printf(
        text,
        "%sThe program is wrong%s about this position: at depth %d it counts %s, not %s.\n%s\n\n",
        style(RED), style(PLAIN), fault->question.depth, count_label(fault->answered).text,
        count_label(fault->expected).text, likely_cause(fault));
    add_trail(text, &fault->trail, position);
    text_printf(text, "\nLegal moves:%s\n", outflank_legal_moves(position) ? "" : " none");
    for (int move = 0; move < 64; move++)
        if (outflank_flips(position, move)) {
            text_printf(text, "  %s flips", outflank_move_name(move));
            add_square_names(text, outflank_flips(position, move));
            text_add(text, "\n");
        }
}

void describe_verdict(Text *text, const Hunt *hunt, int asked_rule, Verdict verdict,
                      const Fault *fault) {
    bool other_rule = hunt->rule != asked_rule;
    if (verdict == DIFFERS || other_rule)
        note_exit(EXIT_DISAGREED);
    report_trouble(text, hunt->program);
    if (shared.json) {
        json_bool(text, "ok", verdict == AGREES && !other_rule);
        if (other_rule)
            json_text(text, "program_rule", kind_name(hunt->rule));
        if (verdict == DIFFERS)
            add_fault_json(text, fault);
        return;
    }
    if (other_rule)
        text_printf(text, "The program counts by the rule '%s', not '%s'%s: use --rule %s.\n",
                    kind_name(hunt->rule), kind_name(asked_rule),
                    verdict == AGREES ? ", and its totals fit that" : "", kind_name(hunt->rule));
    else if (verdict == AGREES)
        text_printf(text, "%sThe program agrees.%s\n", style(GREEN), style(PLAIN));
    if (verdict == DIFFERS)
        add_fault_text(text, fault);
}
