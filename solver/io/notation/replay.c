#include "io/notation/replay.h"

#include <stdio.h>

#include "board/moves.h"

Replay replay_begin(outflank_record *record, const outflank_position *start) {
    record->flags |= OUTFLANK_RECORD_GAME;
    record->ply_count = 0;
    record->error[0] = '\0';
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
        return refuse(record, OUTFLANK_ERROR_MOVE, "move %d (%s) comes after the end of the game%s",
                      number, name, note);

    char list[3 * 64 + 1];
    for (char *at = list; legal; at += 3)
        (void)snprintf(at, 4, " %s", outflank_move_name(take_bit(&legal)));
    if (side != ANY_SIDE && side != record->position.side)
        return refuse(record, OUTFLANK_ERROR_MOVE,
                      "move %d (%s) is given to %s, but %s is to move; legal moves:%s", number,
                      name, side_name(side), mover, list);
    return refuse(record, OUTFLANK_ERROR_MOVE, "move %d (%s) is illegal for %s%s; legal moves:%s",
                  number, name, mover, note, list);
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
