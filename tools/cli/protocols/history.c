#include "protocols/history.h"

static void push(History *history, outflank_position position, bool implied) {
    history->plies++;
    history->after[history->plies] = position;
    history->implied[history->plies] = implied;
}

void history_begin(History *history, outflank_position start) {
    history->plies = -1;
    push(history, start, false);
}

void history_load(History *history, const outflank_record *record) {
    outflank_position position = record->start;
    history_begin(history, position);
    for (int ply = 0; ply < record->ply_count; ply++) {
        outflank_play(&position, record->plies[ply]);
        push(history, position, record->plies[ply] == OUTFLANK_PASS && ply + 1 < record->ply_count);
    }
}

const outflank_position *history_now(const History *history) {
    return &history->after[history->plies];
}

bool history_turn(const History *history, int side, outflank_position *position) {
    *position = *history_now(history);
    bool has_turn = position->side == side || !outflank_legal_moves(position);
    position->side = side;
    return has_turn;
}

bool history_play(History *history, int side, int move) {
    outflank_position before;
    if (!history_turn(history, side, &before))
        return false;
    outflank_position after = before;
    if (move == OUTFLANK_PASS && outflank_game_over(&before))
        after.side = !side;
    else if (outflank_play(&after, move) != OUTFLANK_OK)
        return false;
    bool passes_first = history_now(history)->side != side;
    if (history->plies + passes_first >= OUTFLANK_MAX_PLIES)
        return false;
    if (passes_first)
        push(history, before, true);
    push(history, after, false);
    return true;
}

bool history_undo(History *history) {
    if (history->plies == 0)
        return false;
    history->plies--;
    history->plies -= history->implied[history->plies];
    return true;
}
