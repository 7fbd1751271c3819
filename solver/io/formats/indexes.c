/* Moves as numbers: a1 is 0, h8 is 63, and a pass is 64. */
#include "io/formats/parsers.h"

outflank_status play_indexes(Replay *replay, const char *text) {
    static const char gaps[] = " \t,;|\"[]()";
    outflank_status status = OUTFLANK_OK;
    while (status == OUTFLANK_OK && !ends_word(text += strspn(text, gaps))) {
        int move;
        const char *end = scan_round_number(text, &move);
        if (!end || (*end && !strchr(gaps, *end)) || move < 0 || move > OUTFLANK_PASS)
            return SYNTAX_ERROR(replay->record, "move %d: '%s' is not a number from 0 to 64",
                                replay->moves + 1, excerpt_of_word(text).text);
        status = replay_move(replay, move, ANY_SIDE);
        text = end;
    }
    if (status == OUTFLANK_OK)
        record_take_name(replay->record, text);
    return status;
}

outflank_status read_indexes(Input *input, const char *line, outflank_record *record) {
    if (input->format != OUTFLANK_FORMAT_INDEXES)
        return SYNTAX_ERROR(record, ONLY_NUMBERS);
    Replay replay = replay_begin(record, input->start);
    return play_indexes(&replay, line);
}
