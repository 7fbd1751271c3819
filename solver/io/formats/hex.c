/* Two bitboards as a debugger prints them, the mover's first. */
#include <stdlib.h>

#include "board/symmetry.h"
#include "io/formats/notation.h"
#include "io/formats/parsers.h"

static const char *skip_punctuation(const char *text) {
    return text + strspn(text, " \t,;|\"'()[]{}");
}

/* Returns the end of the word, or null. */
static const char *scan_bitboard(const char *text, Bits *bits) {
    const char *digits = after_prefix(text, "0x") ? text + 2 : text;
    size_t count = strspn(digits, HEX_DIGITS);
    const char *end = digits + count + strspn(digits + count, "ULul");
    if (count == 0 || count > 16 || (!ends_word(end) && skip_punctuation(end) == end))
        return NULL;
    *bits = strtoull(digits, NULL, 16);
    return end;
}

outflank_status parse_hex(const char *text, outflank_format order, int side,
                          outflank_record *record) {
    if (order != OUTFLANK_FORMAT_HEX && order != OUTFLANK_FORMAT_HEX_MSB)
        return SYNTAX_ERROR(record, "bitboards do not show their order: give --format hex if a1 is "
                                    "bit 0, or --format hex-msb if it is bit 63");
    Bits words[2];
    for (int i = 0; i < 2; i++) {
        const char *word = skip_punctuation(text);
        if (!(text = scan_bitboard(word, &words[i])))
            return SYNTAX_ERROR(record,
                                "'%s' is not a bitboard of at most 16 hex digits; a line has two, "
                                "the mover's first",
                                excerpt_of_word(word).text);
        if (order == OUTFLANK_FORMAT_HEX_MSB)
            words[i] = bits_symmetry(words[i], OUTFLANK_ROTATE_180);
    }
    if (words[0] & words[1])
        return SYNTAX_ERROR(record, "both bitboards have a disc on %s",
                            outflank_move_name(first_bit(words[0] & words[1])));
    text = skip_punctuation(text);
    int given;
    const char *end = scan_side(text, &given);
    side = end ? given : side == ANY_SIDE ? OUTFLANK_BLACK : side;
    record->position = record->start = position_of((Board){words[0], words[1]}, side);
    return take_answers(skip_separators(end ? end : text), record);
}

outflank_status read_hex(Input *input, const char *line, outflank_record *record) {
    return parse_hex(line, input->format, input->side, record);
}
