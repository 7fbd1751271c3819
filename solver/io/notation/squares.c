#include "io/notation/squares.h"

static const unsigned char ascii_signs[256] = {
    ['X'] = SIGN_X,     ['x'] = SIGN_X,     ['B'] = SIGN_B,     ['b'] = SIGN_B,
    ['*'] = SIGN_STAR,  ['#'] = SIGN_HASH,  ['O'] = SIGN_O,     ['o'] = SIGN_O,
    ['W'] = SIGN_W,     ['w'] = SIGN_W,     ['0'] = SIGN_ZERO,  ['1'] = SIGN_ONE,
    ['-'] = SIGN_EMPTY, ['.'] = SIGN_EMPTY, ['_'] = SIGN_EMPTY, ['+'] = SIGN_EMPTY};

static const char *const sign_names[SIGN_ZERO] = {"",  "X", "B", u8"\u25cf", "*",
                                                  "#", "O", "W", u8"\u25cb"};

const char *scan_sign(const char *text, Sign *sign) {
    static const struct {
        const char *text;
        Sign sign;
    } symbols[] = {
        {u8"\u25cf", SIGN_BLACK_DISC}, {u8"\u26ab", SIGN_BLACK_DISC}, {u8"\u9ed2", SIGN_BLACK_DISC},
        {u8"\u25cb", SIGN_WHITE_DISC}, {u8"\u26aa", SIGN_WHITE_DISC}, {u8"\u767d", SIGN_WHITE_DISC},
        {u8"\u25ef", SIGN_WHITE_DISC}, {u8"\u3007", SIGN_WHITE_DISC}, {u8"\u00b7", SIGN_EMPTY},
        {u8"\u30fb", SIGN_EMPTY},      {u8"\u30fc", SIGN_EMPTY},      {u8"\u25a1", SIGN_EMPTY},
        {u8"\u253c", SIGN_EMPTY},      {u8"\U0001f7e9", SIGN_EMPTY}};
    unsigned char first = (unsigned char)*text;
    *sign = (Sign)ascii_signs[first];
    if (*sign != NO_SIGN)
        return text + 1;
    for (size_t i = 0; first >= 0x80 && i < COUNT(symbols); i++) {
        const char *end = after_prefix(text, symbols[i].text);
        if (end) {
            *sign = symbols[i].sign;
            return end;
        }
    }
    return NULL;
}

const char *scan_colour(const char *text, int *side) {
    Sign sign;
    const char *end = scan_sign(text, &sign);
    if (!end || sign == SIGN_HASH || sign > SIGN_WHITE_DISC)
        return NULL;
    *side = sign < SIGN_O ? OUTFLANK_BLACK : OUTFLANK_WHITE;
    const char *name_end = after_prefix(text, side_name(*side));
    return name_end ? name_end : end;
}

/* That bit of each of 64 characters, eight at a time. */
static Bits gather_bit(const char *text, int which) {
    Bits gathered = 0;
    for (int row = 0; row < 64; row += 8) {
        uint64_t bytes;
        memcpy(&bytes, text + row, sizeof bytes);
        gathered |= (bytes >> which & 0x0101010101010101) * 0x0102040810204080 >> 56 << row;
    }
    return gathered;
}

/* Each of the three characters has a bit that the others lack. */
Squares squares_of_usual_board(const char *text) {
    return (Squares){{[SIGN_X] = gather_bit(text, 4),
                      [SIGN_O] = gather_bit(text, 1),
                      [SIGN_EMPTY] = gather_bit(text, 5)}};
}

static Bits squares_with(const Squares *squares, Sign first, Sign last) {
    Bits all = 0;
    for (Sign sign = first; sign <= last; sign++)
        all |= squares->by_sign[sign];
    return all;
}

static outflank_position position_of_signs(const Squares *squares, int side) {
    return (outflank_position){squares_with(squares, SIGN_X, SIGN_HASH),
                               squares_with(squares, SIGN_O, SIGN_ZERO), side};
}

/* The rarest of a colour's signs if it has more than one, or NO_SIGN. */
static Sign stray_among(const Squares *squares, Sign first, Sign last) {
    const Bits *by_sign = squares->by_sign;
    Bits all = squares_with(squares, first, last);
    Sign stray = NO_SIGN;
    for (Sign sign = first; sign <= last; sign++)
        if (by_sign[sign] && by_sign[sign] != all &&
            (stray == NO_SIGN || count_bits(by_sign[sign]) <= count_bits(by_sign[stray])))
            stray = sign;
    return stray;
}

static Sign find_stray(const Squares *squares) {
    Sign stray = stray_among(squares, SIGN_X, SIGN_HASH);
    return stray != NO_SIGN ? stray : stray_among(squares, SIGN_O, SIGN_WHITE_DISC);
}

/* A second sign for a colour may mark the legal moves, if it is on all of them and nothing else. */
static bool settle_marks(const Squares *squares, int side, outflank_position *position) {
    for (Sign mark = SIGN_X; mark < SIGN_ZERO; mark++) {
        Squares rest = *squares;
        rest.by_sign[mark] = 0;
        *position = position_of_signs(&rest, side);
        if (squares->by_sign[mark] && find_stray(&rest) == NO_SIGN &&
            outflank_legal_moves(position) == squares->by_sign[mark])
            return true;
    }
    return false;
}

outflank_status settle_squares(const Squares *squares, int side, const char *advice,
                               outflank_record *record) {
    /* Beside black discs in letters, and with no other white, a zero can only be Zebra's O. */
    bool zero_is_white =
        squares_with(squares, SIGN_X, SIGN_HASH) && !squares_with(squares, SIGN_O, SIGN_WHITE_DISC);
    if (squares->by_sign[SIGN_ONE] || (squares->by_sign[SIGN_ZERO] && !zero_is_white))
        return SYNTAX_ERROR(record, DIGITS_ARE_AMBIGUOUS);
    if (side == ANY_SIDE)
        return SYNTAX_ERROR(record, "the side to move is missing: %s", advice);
    outflank_position position = position_of_signs(squares, side);
    Sign stray = find_stray(squares);
    if (stray != NO_SIGN && !settle_marks(squares, side, &position)) {
        int square = first_bit(squares->by_sign[stray]);
        return SYNTAX_ERROR(record,
                            "stray character '%s' at square %d (%s): the board has another sign "
                            "for that colour, and this one does not mark the legal moves",
                            sign_names[stray], square + 1, outflank_move_name(square));
    }
    record->position = record->start = position;
    return OUTFLANK_OK;
}
