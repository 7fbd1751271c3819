#include "values.h"

json_t *from_position(const outflank_position *position) {
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, text);
    return json_string(text);
}

static json_t *from_line(const uint8_t *moves, int length) {
    json_t *line = json_array();
    for (int i = 0; i < length; i++)
        json_array_append_new(line, json_string(outflank_move_name(moves[i])));
    return line;
}

json_t *from_state(const outflank_position *position) {
    json_t *next = json_object();
    for (int move = 0; move <= OUTFLANK_PASS; move++) {
        outflank_position after = *position;
        if (outflank_play(&after, move) == OUTFLANK_OK)
            json_object_set_new(next, outflank_move_name(move), from_position(&after));
    }
    return json_pack("{so so sb si si}", "position", from_position(position), "next", next, "over",
                     outflank_game_over(position), "empties", outflank_empties(position),
                     "final_score", outflank_final_score(position));
}

json_t *from_record(const outflank_record *record) {
    if (record->error[0])
        return json_pack("{sI ss}", "line", (json_int_t)record->line, "error", record->error);
    return json_pack("{sI so so so ss ss ss ss ss}", "line", (json_int_t)record->line, "start",
                     from_position(&record->start), "position", from_position(&record->position),
                     "moves", from_line(record->plies, record->ply_count), "name", record->name,
                     "black_name", record->black_name, "white_name", record->white_name, "event",
                     record->event, "date", record->date);
}

json_t *from_progress(const outflank_progress *progress) {
    return json_pack("{si si si ss? sf sf}", "lower", progress->lower, "upper", progress->upper,
                     "estimate", progress->estimate, "estimate_move",
                     outflank_move_name(progress->move), "nodes", (double)progress->nodes,
                     "seconds", progress->seconds);
}

static json_t *score_between(int lower, int upper) {
    return lower == upper ? json_integer(lower) : json_null();
}

json_t *from_result(const outflank_result *result) {
    static const char *const statuses[] = {"exact", "bound", "stopped"};
    json_t *moves = json_array();
    for (const outflank_move_score *at = result->moves; at < result->moves + result->move_count;
         at++)
        json_array_append_new(moves,
                              json_pack("{ss so si si}", "move", outflank_move_name(at->move),
                                        "score", score_between(at->lower, at->upper), "lower",
                                        at->lower, "upper", at->upper));
    return json_pack("{ss so si si ss? si ss? so so sf sf}", "status", statuses[result->outcome],
                     "score", score_between(result->lower, result->upper), "lower", result->lower,
                     "upper", result->upper, "move", outflank_move_name(result->move), "estimate",
                     result->estimate, "estimate_move", outflank_move_name(result->estimate_move),
                     "pv", from_line(result->pv, result->pv_length), "moves", moves, "nodes",
                     (double)result->nodes, "seconds", result->seconds);
}

static json_t *from_move_estimate(const outflank_move_estimate *estimate, const char *move_key) {
    return json_pack("{ss? sf sf sf si}", move_key, outflank_move_name(estimate->move), "estimate",
                     estimate->value, "estimate_lower", estimate->lower, "estimate_upper",
                     estimate->upper, "depth", estimate->depth);
}

json_t *from_estimation(const outflank_estimation *estimation) {
    json_t *moves = json_array();
    for (int i = 0; i < estimation->move_count; i++)
        json_array_append_new(moves, from_move_estimate(&estimation->moves[i], "move"));
    json_t *object = from_move_estimate(&estimation->best, "estimate_move");
    json_object_update_new(object,
                           json_pack("{so sf sf}", "moves", moves, "nodes",
                                     (double)estimation->nodes, "seconds", estimation->seconds));
    return object;
}

json_t *from_step(const outflank_step *step) {
    json_t *scores = json_object();
    for (int square = 0; square < 64; square++)
        if (step->move_scores[square] != OUTFLANK_NO_SCORE)
            json_object_set_new(scores, outflank_move_name(square),
                                json_integer(step->move_scores[square]));
    return json_pack("{si ss? sb so so si sb}", "value", step->best_score, "best",
                     outflank_move_name(step->best_move), "exact", step->exact, "line",
                     from_line(step->line, step->line_length), "scores", scores, "loss", step->loss,
                     "changes_result", step->changes_result);
}

json_t *from_analysis(const outflank_analysis *analysis) {
    json_t *steps = json_array();
    for (int ply = analysis->analysed_from; ply <= analysis->ply_count; ply++)
        json_array_append_new(steps, from_step(&analysis->steps[ply]));
    return json_pack("{si si so sf sf}", "first", analysis->analysed_from, "decisive",
                     analysis->decisive_ply, "steps", steps, "nodes", (double)analysis->nodes,
                     "seconds", analysis->seconds);
}
