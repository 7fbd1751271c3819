#include "analyze/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char *result_name(int score) {
    return score > 0 ? "win" : score < 0 ? "loss" : "draw";
}

static Label score_label(const outflank_step *step, int score) {
    Label label;
    snprintf(label.text, sizeof label.text, "%s%+d", step->exact ? "" : "~", score);
    return label;
}

static Label loss_label(const outflank_step *step) {
    Label label;
    snprintf(label.text, sizeof label.text, "%s%d", step->exact ? "" : "~", step->loss);
    return label;
}

static void add_loss(Text *text, const outflank_step *step) {
    text_printf(text, "  %-4s  %5s  %4s", outflank_move_name(step->best_move),
                score_label(step, step->best_score).text, loss_label(step).text);
    if (!step->exact)
        text_printf(text, " (%d to %d)", step->loss_lower, step->loss_upper);
    if (step->changes_result)
        text_printf(text, "  %s%s to %s", step->exact ? "" : "probably ",
                    result_name(step->best_score), result_name(step->score));
    else if (!step->exact && step->loss_lower > 0)
        text_add(text, "  a mistake");
    else if (step->best_score >= 0 && step->score <= 0)
        text_add(text, "  close");
}

static void add_row(Text *text, const outflank_step *step) {
    bool is_mistake = step->loss_lower > 0;
    text_add(text, step->changes_result ? style(RED) : is_mistake ? style(YELLOW) : "");
    if (step->move == OUTFLANK_PASS)
        text_add(text, "    ");
    else
        text_printf(text, "%4d", step->number);
    text_printf(text, "  %7d  %s  %-6s  %5s", outflank_empties(&step->position),
                colour_name(step->position.side), outflank_move_name(step->move),
                score_label(step, step->score).text);
    if (step->loss > 0)
        add_loss(text, step);
    text_printf(text, "%s\n", is_mistake ? style(PLAIN) : "");
}

static void add_outcome(Text *text, const outflank_step *step) {
    int lead = black_lead(&step->position, step->best_score);
    text_add(text, step->exact ? "" : "by estimate, ");
    if (lead == 0)
        text_add(text, "a draw.\n");
    else
        text_printf(text, "%s %s by %d.\n", colour_name(lead < 0), step->exact ? "wins" : "leads",
                    abs(lead));
}

static void add_outcomes(Text *text, const outflank_analysis *analysis) {
    if (analysis->solved_from < analysis->ply_count) {
        const outflank_step *first = &analysis->steps[analysis->solved_from];
        text_printf(text, "Perfect play from %d empties: ", outflank_empties(&first->position));
        add_outcome(text, first);
    }
    const outflank_step *last = &analysis->steps[analysis->ply_count];
    text_add(text, outflank_game_over(&last->position)
                       ? "As played: "
                       : "Perfect play from where the game stops: ");
    add_outcome(text, last);
}

static void add_totals(Text *text, const outflank_analysis *analysis) {
    const int32_t *proven = analysis->lost_proven;
    bool has_estimates = analysis->analysed_from < analysis->solved_from;
    if (analysis->solved_from <= analysis->ply_count)
        text_printf(text, "Discs lost%s: Black %d, White %d.\n", has_estimates ? ", proven" : "",
                    proven[OUTFLANK_BLACK], proven[OUTFLANK_WHITE]);
    if (has_estimates)
        text_printf(text, "Discs lost, estimated: Black ~%d, White ~%d.\n",
                    analysis->lost[OUTFLANK_BLACK] - proven[OUTFLANK_BLACK],
                    analysis->lost[OUTFLANK_WHITE] - proven[OUTFLANK_WHITE]);
}

static void add_decisive_move(Text *text, const outflank_step *step) {
    text_printf(text, "%s%s at move %d: %s played %s (%s), where %s gives %s.%s %s\n", style(BOLD),
                step->exact ? "Decided" : "Probably decided", step->number,
                colour_name(step->position.side), outflank_move_name(step->move),
                score_label(step, step->score).text, outflank_move_name(step->best_move),
                score_label(step, step->best_score).text, style(PLAIN),
                step->exact ? "This is proven." : "This is an estimate.");
    text_printf(text, "After %s:", outflank_move_name(step->move));
    for (int i = 0; i < step[1].line_length; i++)
        text_printf(text, " %s", outflank_move_name(step[1].line[i]));
    text_add(text, step[1].line_length ? "\n" : " the game is over\n");
}

static void add_verdict(Text *text, const outflank_analysis *analysis) {
    const outflank_step *first = &analysis->steps[analysis->analysed_from];
    if (analysis->decisive_ply >= 0) {
        add_decisive_move(text, &analysis->steps[analysis->decisive_ply]);
    } else if (analysis->close_ply >= 0) {
        text_printf(text, "No move clearly decided it: by estimate, it was close until move %d.\n",
                    analysis->steps[analysis->close_ply].number);
    } else {
        text_printf(text, "%s of these moves changed the result.\n",
                    first->exact ? "None" : "By estimate, none");
        if (first->exact && first->best_score != 0 && analysis->analysed_from > 0)
            text_add(text, "It was settled before them: look further back with a larger --empties, "
                           "or at the whole game with --time-limit 5.\n");
    }
}

static void add_heading(Text *text, const Item *item) {
    Text title = {0};
    add_record_title(&title, &item->record);
    text_printf(text, "%s%sGame %" PRIu64 "%s%s%s\n", item->index > 1 ? "\n" : "", style(BOLD),
                item->index, title.length ? ": " : "", title.length ? title.bytes : "",
                style(PLAIN));
    text_free(&title);
}

void print_analysis_table(const Item *item, const outflank_analysis *analysis) {
    Text text = {0};
    add_heading(&text, item);
    if (analysis->analysed_from < analysis->ply_count)
        text_printf(&text, "%sMove  Empties  Side   Played  Score  Best  Score  Lost%s\n",
                    style(DIM), style(PLAIN));
    for (int ply = analysis->analysed_from; ply < analysis->ply_count; ply++)
        add_row(&text, &analysis->steps[ply]);
    if (analysis->analysed_from <= analysis->ply_count) {
        add_outcomes(&text, analysis);
        add_totals(&text, analysis);
        add_verdict(&text, analysis);
    }
    if (analysis->analysed_from > analysis->wanted_from)
        text_add(&text, "Stopped: the earlier moves are not analysed.\n");
    output_text(&text);
    text_free(&text);
}
