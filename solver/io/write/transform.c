/* A record turned by one of the board's symmetries, or cut back to one of its positions. */
#include "base/sized.h"
#include "board/symmetry.h"

static outflank_position position_symmetry(outflank_position position, int symmetry) {
    return (outflank_position){bits_symmetry(position.black, symmetry),
                               bits_symmetry(position.white, symmetry), position.side};
}

outflank_symmetry outflank_transform(outflank_position *position, outflank_symmetry symmetry) {
    if (!position || (unsigned)symmetry > OUTFLANK_CANONICAL)
        return OUTFLANK_IDENTITY;
    if (symmetry == OUTFLANK_CANONICAL)
        symmetry = (outflank_symmetry)canonical_symmetry(board_of(position));
    *position = position_symmetry(*position, symmetry);
    return symmetry;
}

static bool same_discs(outflank_position a, outflank_position b) {
    return a.black == b.black && a.white == b.white;
}

/* A game from either usual start opens with f5, as in WTHOR. Any other takes the least start, and
 * among the symmetries that keep it, the least moves. */
static int canonical_for(const outflank_record *record) {
    enum { F5 = 37 };
    int best = canonical_symmetry(board_of(&record->start));
    if (!(record->flags & OUTFLANK_RECORD_GAME) || record->ply_count == 0)
        return best;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        outflank_position start = position_symmetry(record->start, symmetry);
        if (same_discs(start, outflank_start_position()) &&
            move_symmetry(record->plies[0], symmetry) == F5)
            return symmetry;
        int order = 0;
        for (int ply = 0; order == 0 && ply < record->ply_count; ply++)
            order = move_symmetry(record->plies[ply], symmetry) -
                    move_symmetry(record->plies[ply], best);
        if (order < 0 && same_discs(start, position_symmetry(record->start, best)))
            best = symmetry;
    }
    return best;
}

outflank_status outflank_record_transform(outflank_record *record, outflank_symmetry wanted) {
    if (!sized_valid(record) || (unsigned)wanted > OUTFLANK_CANONICAL ||
        (unsigned)record->ply_count > OUTFLANK_MAX_PLIES || (unsigned)record->known_count > 64)
        return OUTFLANK_ERROR_ARGUMENT;
    if (!(record->flags & OUTFLANK_RECORD_GAME))
        record->start = record->position;
    int symmetry = wanted == OUTFLANK_CANONICAL ? canonical_for(record) : (int)wanted;
    record->start = position_symmetry(record->start, symmetry);
    record->position = position_symmetry(record->position, symmetry);
    for (int ply = 0; ply < record->ply_count; ply++)
        record->plies[ply] = (uint8_t)move_symmetry(record->plies[ply], symmetry);
    for (int i = 0; i < record->known_count; i++)
        record->known[i].move = (uint8_t)move_symmetry(record->known[i].move, symmetry);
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
