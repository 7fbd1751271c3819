/* A position or a record in another of the board's symmetries. */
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
