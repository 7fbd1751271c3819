/* A game as `outflank show` lists it: a line for each move with its flips, then the last board. */
#include "io/formats/parsers.h"

typedef struct ListedMove {
    int side, move;
    Bits flips;
} ListedMove;

static bool read_listed_move(const char *line, ListedMove *listed) {
    const char *flips = scan_listed_move(line, &listed->side, &listed->move);
    listed->flips = flips ? squares_in(flips) : 0;
    return flips;
}

/* The listing does not give its start, but the flips lead back to it. */
static outflank_position take_back(outflank_position end, const ListedMove *moves, int count) {
    for (const ListedMove *listed = moves + count; listed-- > moves;) {
        Bits placed = listed->move == OUTFLANK_PASS ? 0 : bit(listed->move);
        Bits flips = listed->flips & (end.black | end.white);
        end = (outflank_position){(end.black ^ flips) & ~placed, (end.white ^ flips) & ~placed,
                                  listed->side};
    }
    return end;
}

outflank_status read_listing(Input *input, const char **text, outflank_record *record) {
    ListedMove moves[OUTFLANK_MAX_PLIES];
    int count = 0;
    const char *line = *text;
    *text = "";
    for (; line && count < OUTFLANK_MAX_PLIES && read_listed_move(line, &moves[count]); count++)
        line = next_typed_line(&input->source, false);
    bool drawn = line && column_order(line) != NO_LETTERS;
    if (line && !drawn)
        source_unread(&input->source, line);
    outflank_status status = drawn ? read_diagram(input, &line, record) : OUTFLANK_OK;
    if (status != OUTFLANK_OK)
        return status == OUTFLANK_END ? SYNTAX_ERROR(record, "the last board has no rows") : status;

    outflank_position end = record->position;
    outflank_position start = take_back(end, moves, count);
    Replay replay = replay_begin(record, drawn ? &start : input->start);
    for (int i = 0; i < count && status == OUTFLANK_OK; i++)
        status = replay_move(&replay, moves[i].move, moves[i].side);
    if (status == OUTFLANK_OK && drawn &&
        (record->position.black != end.black || record->position.white != end.white))
        return SYNTAX_ERROR(record, "the moves do not lead to the board that is drawn under them");
    return status;
}
