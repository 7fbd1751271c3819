#include "io/formats/replay.h"

#include <stdio.h>

#include "base/sized.h"
#include "board/moves.h"

Replay replay_begin(outflank_record *record, const outflank_position *start) {
    record->flags |= OUTFLANK_RECORD_GAME;
    record->position = record->start = start ? *start : outflank_start_position();
    return (Replay){.record = record, .may_mirror = !start};
}

/* The two starts have no first move in common. */
static void choose_start(Replay *replay, int first_move) {
    outflank_record *record = replay->record;
    outflank_position mirrored = {record->start.white, record->start.black, OUTFLANK_BLACK};
    replay->may_mirror = false;
    replay->mirrored = outflank_flips(&mirrored, first_move) != 0;
    if (replay->mirrored)
        record->position = record->start = mirrored;
}

static void add_ply(outflank_record *record, int move, Board after) {
    record->plies[record->ply_count++] = (uint8_t)move;
    record->position = position_of(after, !record->position.side);
}

static outflank_status refuse_move(const Replay *replay, int move, int side) {
    outflank_record *record = replay->record;
    const char *name = outflank_move_name(move);
    const char *mover = side_name(record->position.side);
    const char *note = replay->mirrored ? " (the first move implies the mirrored start)" : "";
    int number = replay->moves + 1;
    Bits legal = outflank_legal_moves(&record->position);
    if (!legal)
        return record_refuse(record, OUTFLANK_ERROR_MOVE,
                             "move %d (%s) comes after the end of the game%s", number, name, note);

    char list[3 * 64 + 1];
    for (char *at = list; legal; at += 3)
        (void)snprintf(at, 4, " %s", outflank_move_name(take_bit(&legal)));
    if (side != ANY_SIDE && side != record->position.side)
        return record_refuse(record, OUTFLANK_ERROR_MOVE,
                             "move %d (%s) is given to %s, but %s is to move; legal moves:%s",
                             number, name, side_name(side), mover, list);
    return record_refuse(record, OUTFLANK_ERROR_MOVE,
                         "move %d (%s) is illegal for %s%s; legal moves:%s", number, name, mover,
                         note, list);
}

static outflank_status replay_pass(Replay *replay, int side) {
    outflank_record *record = replay->record;
    Board board = board_of(&record->position);
    if (board_game_over(board))
        return OUTFLANK_OK; /* some programs close a game with passes */
    if (board_moves(board))
        return refuse_move(replay, PASS, side);
    add_ply(record, PASS, board_after_pass(board));
    return side == record->position.side ? refuse_move(replay, PASS, side) : OUTFLANK_OK;
}

outflank_status replay_move(Replay *replay, int move, int side) {
    outflank_record *record = replay->record;
    if (replay->may_mirror)
        choose_start(replay, move);
    if (move == PASS)
        return replay_pass(replay, side);

    Bits flips = outflank_flips(&record->position, move);
    Board board = board_of(&record->position);
    if (!flips && !board_moves(board) && !board_game_over(board)) {
        board = board_after_pass(board);
        add_ply(record, PASS, board);
        flips = outflank_flips(&record->position, move);
    }
    if (!flips || (side != ANY_SIDE && side != record->position.side))
        return refuse_move(replay, move, side);
    add_ply(record, move, board_after_move(board, move, flips));
    replay->moves++;
    return OUTFLANK_OK;
}

static outflank_status cut_game(outflank_record *record, int empties) {
    if (record->ply_count < 0 || record->ply_count > OUTFLANK_MAX_PLIES)
        return OUTFLANK_ERROR_ARGUMENT;
    if (empties == OUTFLANK_LAST_POSITION)
        empties = outflank_empties(&record->position);
    outflank_position position = record->start;
    int count = 0;
    for (; outflank_empties(&position) != empties; count++) {
        if (count == record->ply_count)
            return OUTFLANK_END;
        outflank_status status = outflank_play(&position, record->plies[count]);
        if (status != OUTFLANK_OK)
            return status;
    }
    if (count < record->ply_count) { /* what was said of the last position no longer applies */
        record->flags &= ~(uint32_t)OUTFLANK_RECORD_SCORE;
        record->known_count = 0;
    }
    if (empties != outflank_empties(&record->position))
        record->flags &= ~(uint32_t)OUTFLANK_RECORD_RESULT;
    record->position = position;
    record->ply_count = count;
    if (record->flags & OUTFLANK_RECORD_THEORETICAL && empties == record->theoretical_empties) {
        record->flags |= OUTFLANK_RECORD_SCORE;
        record->score = record->theoretical_score * (position.side == OUTFLANK_BLACK ? 1 : -1);
    }
    return OUTFLANK_OK;
}

outflank_status outflank_record_select(outflank_record *record, int empties) {
    if (!sized_valid(record) || empties < OUTFLANK_LAST_POSITION || empties > 64)
        return OUTFLANK_ERROR_ARGUMENT;
    return record->flags & OUTFLANK_RECORD_GAME ? cut_game(record, empties) : OUTFLANK_OK;
}
