#include "solve/answer.h"
#include "solve/unproven.h"

static void add_game_result(Text *json, int lower, int upper) {
    if (lower > 0 || upper < 0 || lower == upper)
        json_text(json, "result", lower > 0 ? "win" : upper < 0 ? "loss" : "draw");
}

static void add_best_moves(Text *json, const outflank_result *result) {
    json_begin_array(json, "best_moves");
    for (int move = 0; move < 64; move++)
        if (has_square(result->best_moves, move))
            json_move(json, NULL, move);
    if (result->move == OUTFLANK_PASS)
        json_move(json, NULL, OUTFLANK_PASS);
    json_end_array(json);
}

static void add_moves(Text *json, const outflank_result *result) {
    json_begin_array(json, "moves");
    for (int i = 0; i < result->move_count; i++) {
        json_begin_object(json, NULL);
        json_move(json, "move", result->moves[i].move);
        json_bounds(json, result->moves[i].lower, result->moves[i].upper);
        add_game_result(json, result->moves[i].lower, result->moves[i].upper);
        if (result->outcome == OUTFLANK_OUTCOME_STOPPED)
            json_int(json, "estimate", result->moves[i].estimate);
        json_end_object(json);
    }
    json_end_array(json);
}

static void add_result(Text *json, const Answer *answer) {
    static const char *const outcomes[] = {[OUTFLANK_OUTCOME_EXACT] = "exact",
                                           [OUTFLANK_OUTCOME_BOUND] = "bound",
                                           [OUTFLANK_OUTCOME_STOPPED] = "stopped"};
    const outflank_result *result = &answer->result;
    json_text(json, "status", outcomes[result->outcome]);
    json_bounds(json, result->lower, result->upper);
    json_move(json, "move", result->move);
    if (result->outcome == OUTFLANK_OUTCOME_STOPPED) {
        json_int(json, "estimate", result->estimate);
        json_move(json, "estimate_move", result->estimate_move);
        json_trust(json, (outflank_move_estimate){.depth = result->depth,
                                                  .confidence = result->confidence,
                                                  .lower = result->estimate_lower,
                                                  .upper = result->estimate_upper});
    }
    if (result->outcome == OUTFLANK_OUTCOME_EXACT && !(answer->flags & OUTFLANK_NO_PV))
        json_line(json, "pv", result->pv, result->pv_length);
    if (result->outcome == OUTFLANK_OUTCOME_EXACT && answer->flags & OUTFLANK_BEST_MOVES)
        add_best_moves(json, result);
    if (result->imported)
        json_bool(json, "imported", true);
    json_unsigned(json, "nodes", result->nodes);
    json_double(json, "seconds", result->seconds);
    if (answer->flags & OUTFLANK_ALL_MOVES)
        add_moves(json, result);
}

void add_answer_json(Text *json, const Item *item, const Answer *answer) {
    const outflank_record *record = &item->record;
    json_begin_item(json, item);
    if (answer->status != OUTFLANK_OK) {
        json_text(json, "error", outflank_status_text(answer->status));
        json_end_line(json);
        return;
    }
    if (record->name[0])
        json_text(json, "name", record->name);
    json_position(json, &record->position);
    json_int(json, "empties", outflank_empties(&record->position));
    add_result(json, answer);
    if (has_known_answer(record)) {
        json_int(json, "expected", record->score);
        json_bool(json, "ok", !answer->disagreement[0]);
    }
    json_end_line(json);
}
