/* Edax's FEN. */
#include "io/formats/notation.h"
#include "io/formats/parsers.h"

static const char *scan_fen_row(const char *text, int row, outflank_position *position,
                                outflank_record *record) {
    int column = 0;
    for (; *text != '/' && !ends_word(text); text++) {
        if (*text >= '1' && *text <= '8') {
            column += *text - '0';
        } else if (to_lower(*text) != 'p') {
            SYNTAX_ERROR(record, "stray character '%s' in row %d of the FEN; discs are p and P",
                         excerpt_of_character(text).text, row + 1);
            return NULL;
        } else if (column++ < 8) {
            *(*text == 'p' ? &position->black : &position->white) |= bit(8 * row + column - 1);
        }
    }
    if (column == 8)
        return text;
    SYNTAX_ERROR(record, "row %d of the FEN has %d squares; it needs 8", row + 1, column);
    return NULL;
}

outflank_status parse_fen(const char *text, int side, outflank_record *record) {
    outflank_position position = {0};
    for (int row = 7; row >= 0; row--) {
        text = scan_fen_row(text, row, &position, record);
        if (!text)
            return OUTFLANK_ERROR_SYNTAX;
        if ((*text == '/') != (row > 0))
            return SYNTAX_ERROR(record, "the FEN has %s than 8 rows", row > 0 ? "fewer" : "more");
        text += row > 0;
    }
    text = skip_separators(text);
    if (side == ANY_SIDE || !ends_word(text))
        text = scan_side(text, &side);
    if (!text)
        return SYNTAX_ERROR(record, "the side to move is missing; add b or w after the FEN's rows");
    position.side = side;
    record->position = record->start = position;

    /* The constant fields of chess. */
    for (const char *word; (word = skip_separators(text))[0] == '-' || is_digit(*word);) {
        const char *end = *word == '-' ? word + 1 : skip_digits(word);
        if (!ends_word(end))
            break;
        text = end;
    }
    return parse_after_side(skip_separators(text), true, record);
}

outflank_status read_fen(Input *input, const char *line, outflank_record *record) {
    const char *fen = find_fen(line);
    return parse_fen(fen ? fen : skip_separators(line), input->side, record);
}
