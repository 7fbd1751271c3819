/* The grid that tournaments use: each square has the number of the move that was played there. */
#include "io/formats/parsers.h"

/* A sheet that starts from the four centre discs, or leaves them out, has the usual start. */
static outflank_status begin(const Squares *squares, int side, Replay *replay,
                             outflank_record *record) {
    int discs = 64 - count_bits(squares->by_sign[SIGN_EMPTY]);
    if (discs > 4 && side == ANY_SIDE)
        return SYNTAX_ERROR(record, "the side that makes the first numbered move is missing; add "
                                    "'Black to move' or 'White to move' under the diagram");
    outflank_status status = settle_squares(squares, discs > 4 ? side : OUTFLANK_BLACK, record);
    outflank_position start = record->start;
    *replay = replay_begin(record, discs > 0 ? &start : NULL);
    return status;
}

outflank_status play_score_sheet(const Squares *squares, const uint8_t numbers[64], int side,
                                 outflank_record *record) {
    int square_of[65];
    Bits written = 0;
    for (int square = 0; square < 64; square++) {
        int number = numbers[square];
        if (number && written & bit(number - 1))
            return number <= 2 ? SYNTAX_ERROR(record, DIGITS_ARE_AMBIGUOUS)
                               : SYNTAX_ERROR(record, "the score sheet has move %d on %s and on %s",
                                              number, outflank_move_name(square_of[number]),
                                              outflank_move_name(square));
        written |= number ? bit(number - 1) : 0;
        square_of[number] = square;
    }
    if (count_bits(written) == 1 && count_bits(~squares->by_sign[SIGN_EMPTY]) > 4)
        return SYNTAX_ERROR(record, "stray number %d on %s; discs are X and O, and empty is -",
                            first_bit(written) + 1,
                            outflank_move_name(square_of[first_bit(written) + 1]));
    Squares discs = *squares; /* here a 0 is a square that was not played */
    discs.by_sign[SIGN_EMPTY] |= discs.by_sign[SIGN_ZERO];
    discs.by_sign[SIGN_ZERO] = 0;
    Replay replay;
    outflank_status status = begin(&discs, side, &replay, record);
    record->format = OUTFLANK_FORMAT_MOVES;
    for (int number = first_bit(written) + 1; status == OUTFLANK_OK && written; number++) {
        if (take_bit(&written) + 1 != number)
            return SYNTAX_ERROR(record, "the score sheet lacks move %d", number);
        status = replay_move(&replay, square_of[number], ANY_SIDE);
    }
    return status;
}
