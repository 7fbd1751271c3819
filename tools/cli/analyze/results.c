/* An analysis as JSON, and as a table for people. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "analyze/results.h"

static void json_ply(Text *json, const char *key, const outflank_analysis *analysis, int ply) {
    const outflank_step *step = &analysis->steps[ply];
    json_begin_object(json, key);
    json_int(json, "empties", outflank_empties(&step->position));
    json_text(json, "side", side_letter(step->position.side));
    json_move(json, "move", step->move);
    json_int(json, "score", step->score);
    json_move(json, "best", step->best_move);
    json_int(json, "best_score", step->best_score);
    json_int(json, "loss", step->loss);
    json_int(json, "number", step->number);
    json_bool(json, "changes_result", step->changes_result);
    json_bool(json, "exact", step->exact);
    json_line(json, "pv", step->line + 1, step->line_length - 1);
    json_line(json, "refutation", step[1].line, step[1].line_length);
    json_end_object(json);
}

void add_analysis_json(Text *json, const Item *item, const outflank_analysis *analysis) {
    const outflank_record *game = &item->record;
    json_begin_item(json, item);
    json_record_names(json, game);
    json_text(json, "status",
              analysis->analysed_from > analysis->wanted_from ? "stopped"
              : analysis->solved_from > analysis->wanted_from ? "estimated"
                                                              : "exact");
    json_begin_array(json, "plies");
    for (int ply = analysis->analysed_from; ply < analysis->ply_count; ply++)
        json_ply(json, NULL, analysis, ply);
    json_end_array(json);
    json_int(json, "black_loss", analysis->lost[OUTFLANK_BLACK]);
    json_int(json, "white_loss", analysis->lost[OUTFLANK_WHITE]);
    if (analysis->decisive_ply >= 0)
        json_ply(json, "decisive", analysis, analysis->decisive_ply);
    else
        json_none(json, "decisive");
    json_unsigned(json, "nodes", analysis->nodes);
    json_double(json, "seconds", analysis->seconds);
    json_end_line(json);
}

static const char *result_name(int score) {
    return score > 0 ? "win" : score < 0 ? "loss" : "draw";
}

static Label score_text(const outflank_step *step, int score) {
    Label label;
    snprintf(label.text, sizeof label.text, "%s%+d", step->exact ? "" : "~", score);
    return label;
}

static void add_row(Text *text, const outflank_analysis *analysis, int ply) {
    const outflank_step *step = &analysis->steps[ply];
    int move = step->move;
    int lost = step->loss;
    bool changed = step->changes_result;
    text_add(text, changed ? style(RED) : lost ? style(YELLOW) : "");
    if (move == OUTFLANK_PASS)
        text_add(text, "    ");
    else
        text_printf(text, "%4d", step->number);
    text_printf(text, "  %7d  %s  %-6s  %5s", outflank_empties(&step->position),
                colour_name(step->position.side), outflank_move_name(move),
                score_text(step, step->score).text);
    if (lost)
        text_printf(text, "  %-4s  %5s  %4d", outflank_move_name(step->best_move),
                    score_text(step, step->best_score).text, lost);
    if (changed)
        text_printf(text, "  %s to %s", result_name(step->best_score), result_name(step->score));
    text_printf(text, "%s\n", lost ? style(PLAIN) : "");
}

static void add_outcome(Text *text, const outflank_step *step) {
    int lead = black_lead(&step->position, step->best_score);
    text_add(text, step->exact ? "" : "by estimate, ");
    if (lead == 0)
        text_add(text, "a draw.\n");
    else
        text_printf(text, "%s wins by %d.\n", colour_name(lead < 0), abs(lead));
}

static void add_summary(Text *text, const outflank_analysis *analysis) {
    const outflank_step *first = &analysis->steps[analysis->analysed_from];
    const outflank_step *last = &analysis->steps[analysis->ply_count];
    text_printf(text, "Perfect play from %d empties: ", outflank_empties(&first->position));
    add_outcome(text, first);
    text_add(text, outflank_game_over(&last->position)
                       ? "As played: "
                       : "Perfect play from where the game stops: ");
    add_outcome(text, last);
    text_printf(text, "Discs lost: Black %d, White %d.\n", analysis->lost[OUTFLANK_BLACK],
                analysis->lost[OUTFLANK_WHITE]);
    int ply = analysis->decisive_ply;
    if (ply < 0) {
        text_add(text, "None of these moves changed the result.\n");
        if (first->best_score != 0 && analysis->analysed_from > 0)
            text_add(text, "It was settled before them: look further back with a larger --empties, "
                           "or at the whole game with --time-limit 5.\n");
        return;
    }
    const outflank_step *step = &analysis->steps[ply];
    text_printf(text, "%s%s at move %d: %s played %s (%s), where %s gives %s.%s %s\n", style(BOLD),
                step->exact ? "Decided" : "Probably decided", step->number,
                colour_name(step->position.side), outflank_move_name(step->move),
                score_text(step, step->score).text, outflank_move_name(step->best_move),
                score_text(step, step->best_score).text, style(PLAIN),
                step->exact ? "This is proven." : "This is an estimate.");
    text_printf(text, "After %s:", outflank_move_name(step->move));
    for (int i = 0; i < step[1].line_length; i++)
        text_printf(text, " %s", outflank_move_name(step[1].line[i]));
    text_add(text, step[1].line_length ? "\n" : " the game is over\n");
}

void add_analysis_table(Text *text, const Item *item, const outflank_analysis *analysis) {
    const outflank_record *game = &item->record;
    Text title = {0};
    add_record_title(&title, game);
    text_printf(text, "%s%sGame %" PRIu64 "%s%s%s\n", item->index > 1 ? "\n" : "", style(BOLD),
                item->index, title.length ? ": " : "", title.length ? title.bytes : "",
                style(PLAIN));
    text_free(&title);
    if (analysis->analysed_from < analysis->ply_count)
        text_printf(text, "%sMove  Empties  Side   Played  Score  Best  Score  Lost%s\n",
                    style(DIM), style(PLAIN));
    for (int ply = analysis->analysed_from; ply < analysis->ply_count; ply++)
        add_row(text, analysis, ply);
    if (analysis->analysed_from <= analysis->ply_count)
        add_summary(text, analysis);
    if (analysis->analysed_from > analysis->wanted_from)
        text_add(text, "Stopped: the earlier moves are not analysed.\n");
}
