#include "io/formats/claims.h"

#include "io/formats/text.h"

outflank_status claim_score(outflank_record *record, int score) {
    if (score < -64 || score > 64)
        return SYNTAX_ERROR(record, "the score %+d is not between -64 and +64", score);
    if (!(record->flags & OUTFLANK_RECORD_SCORE) || score > record->score)
        record->score = score;
    record->flags |= OUTFLANK_RECORD_SCORE;
    return OUTFLANK_OK;
}

outflank_status claim_move(outflank_record *record, int move, int score) {
    outflank_status status = claim_score(record, score);
    if (status != OUTFLANK_OK || (move == OUTFLANK_PASS && outflank_game_over(&record->position)))
        return status;
    outflank_position after = record->position;
    if (outflank_play(&after, move) != OUTFLANK_OK)
        return SYNTAX_ERROR(record, "a score is given for %s, which is illegal for %s",
                            outflank_move_name(move), side_name(record->position.side));
    for (int i = 0; i < record->known_count; i++)
        if (record->known[i].move == move)
            return SYNTAX_ERROR(record, "%s is given two scores", outflank_move_name(move));
    int place = record->known_count++;
    for (; place > 0 && record->known[place - 1].score < score; place--)
        record->known[place] = record->known[place - 1];
    record->known[place] = (outflank_known_move){(uint8_t)move, (int8_t)score};
    return OUTFLANK_OK;
}
