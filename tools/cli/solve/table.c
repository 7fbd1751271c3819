/* The table for people. Its columns have fixed widths, since each row is printed when ready. */
#include <inttypes.h>

#include "solve/answer.h"

#define POSITION_COLUMNS "%7s %7s %4s "
#define SCORE_COLUMNS "%s%8s%s  %-4s "
#define CHECK_COLUMN "%s%-5s%s"
#define COST_COLUMNS "%17s %9s %8s"

static const char *move_label(int move) {
    return move == OUTFLANK_NO_MOVE ? "-" : outflank_move_name(move);
}

void add_table_header(Text *text) {
    text_add(text, style(DIM));
    text_printf(text, POSITION_COLUMNS SCORE_COLUMNS CHECK_COLUMN COST_COLUMNS "  line%s\n", "#",
                "empties", "side", "", "score", "", "move", "", "check", "", "nodes", "time",
                "nodes/s", style(PLAIN));
}

static void add_cost(Text *text, uint64_t nodes, double seconds) {
    text_printf(text, COST_COLUMNS, grouped(nodes).text, duration_label(seconds).text,
                seconds > 0 ? abbreviated((double)nodes / seconds).text : "-");
}

static void add_score(Text *text, int lower, int upper, int move, bool assumed) {
    char score[sizeof(Label) + 1];
    snprintf(score, sizeof score, "%s%s", bounds_label(lower, upper).text, assumed ? "?" : "");
    text_printf(text, SCORE_COLUMNS, style(lower == upper && !assumed ? BOLD : YELLOW), score,
                style(PLAIN), move_label(move));
}

static void add_check(Text *text, const outflank_record *record, const Answer *answer) {
    bool decided = has_known_answer(record) && !answer->unchecked;
    if (answer->disagreement[0])
        text_printf(text, CHECK_COLUMN, style(RED), "WRONG", style(PLAIN));
    else
        text_printf(text, CHECK_COLUMN, style(GREEN), decided ? "ok" : "", style(PLAIN));
}

static void add_line(Text *text, const outflank_record *record, const outflank_result *result) {
    if (result->outcome == OUTFLANK_OUTCOME_STOPPED)
        text_printf(text, "  %sstopped%s; estimate %+d by %s, not proven (%s, likely %s)",
                    style(YELLOW), style(PLAIN), result->estimate,
                    move_label(result->estimate_move),
                    search_label(result->depth, result->confidence).text,
                    interval_label(result->estimate_lower, result->estimate_upper).text);
    else if (outflank_game_over(&record->position))
        text_add(text, "  the game is over");
    else
        for (int i = 0; i < result->pv_length; i++)
            text_printf(text, "%s%s", i == 0 ? "  " : " ", outflank_move_name(result->pv[i]));
    if (result->best_moves) {
        text_add(text, "  (best:");
        add_square_names(text, result->best_moves);
        text_add(text, ")");
    }
    if (result->outcome == OUTFLANK_OUTCOME_ASSUMED)
        text_printf(text, "  %sassumed%s: rests on an import with no valid checksum", style(YELLOW),
                    style(PLAIN));
    else if (result->imported)
        text_add(text, "  (rests on imported bounds)");
    text_add(text, "\n");
}

static void end_trimmed(Text *text) {
    while (text->bytes[text->length - 1] == ' ')
        text->length--;
    text_add(text, "\n");
}

void add_table_row(Text *text, const Item *item, const Answer *answer) {
    const outflank_position *position = &item->record.position;
    const outflank_result *result = &answer->result;
    text_printf(text, "%7" PRIu64 " %7d %4s ", item->index, outflank_empties(position),
                side_letter(position->side));
    bool assumed = result->outcome == OUTFLANK_OUTCOME_ASSUMED;
    add_score(text, result->lower, result->upper, result->move, assumed);
    add_check(text, &item->record, answer);
    add_cost(text, result->nodes, result->seconds);
    add_line(text, &item->record, result);
    for (int i = 0; i < result->move_count; i++) {
        text_printf(text, POSITION_COLUMNS, "", "", "");
        add_score(text, result->moves[i].lower, result->moves[i].upper, result->moves[i].move,
                  assumed);
        end_trimmed(text);
    }
}

void add_table_totals(Text *text, const Totals *totals, double wall) {
    text_add(text, style(BOLD));
    text_printf(text, POSITION_COLUMNS SCORE_COLUMNS CHECK_COLUMN, "total", "", "", "", "", "", "",
                "", "", "");
    add_cost(text, totals->nodes, totals->seconds);
    text_printf(text, "%s\n%s solved in %s", style(PLAIN),
                grouped(totals->positions - totals->stopped - totals->assumed).text,
                duration_label(wall).text);
    if (totals->assumed > 0)
        text_printf(text, ", %s assumed", grouped(totals->assumed).text);
    if (totals->stopped > 0)
        text_printf(text, ", %s stopped", grouped(totals->stopped).text);
    if (totals->checked > 0)
        text_printf(text, "; %s%s of %s known answers match%s",
                    style(totals->disagreed > 0 ? RED : GREEN),
                    grouped(totals->checked - totals->disagreed).text,
                    grouped(totals->checked).text, style(PLAIN));
    text_add(text, "\n");
}
