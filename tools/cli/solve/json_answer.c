#include "solve/answer.h"

json_t *encode_answer(const outflank_record *record, const Answer *answer) {
    if (answer->status != OUTFLANK_OK)
        return json_pack("{so}", "error", encode_text(answer->error));
    json_t *object = with_members(encode_question(record),
                                  encode_result(&record->position, &answer->result, answer->flags));
    if (!has_known_answer(record))
        return object;
    return with_members(
        object, json_pack("{si sb}", "expected", record->score, "ok", !answer->disagreement[0]));
}
