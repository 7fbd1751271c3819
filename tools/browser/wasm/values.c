#include "values.h"

json_t *from_position(const outflank_position *position) {
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, text);
    return json_string(text);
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
    return json_pack("{sI so so so ss ss ss ss ss ss}", "line", (json_int_t)record->line, "start",
                     from_position(&record->start), "position", from_position(&record->position),
                     "moves", encode_line(record->plies, record->ply_count), "name", record->name,
                     "black_name", record->black_name, "white_name", record->white_name, "event",
                     record->event, "date", record->date, "note", record->note);
}
