#include "io/notation/board.h"

#include <stdio.h>

#define JA_TURN u8"\u756a"
#define JA_OF u8"\u306e"
#define JA_MOVE_TURN u8"\u624b\u756a"

static bool ends_side(const char *text) {
    return ends_word(text) || strchr(")]'`", *text);
}

static const char *scan_side_phrase(const char *text, int *side) {
    const char *end = scan_colour(text, side);
    if (end) {
        end = AFTER_ANY(skip_blanks(end + (*end == ')')), "to move", "to play", "'s turn",
                        "'s move", JA_TURN, JA_OF JA_TURN, JA_OF JA_MOVE_TURN, JA_MOVE_TURN);
        return end ? end + (*end == '.') : NULL;
    }
    end = AFTER_ANY(text, "side to move", "to move", "to play", "turn", "side", JA_MOVE_TURN);
    end = end ? skip_blanks(end) : "";
    end = *end == ':' || *end == '=' ? scan_colour(skip_blanks(end + 1), side) : NULL;
    return end && ends_side(end) ? end : NULL;
}

const char *scan_side(const char *text, int *side) {
    const char *end = scan_colour(text, side);
    if (end && (!*end || *end == ';'))
        return end;
    const char *phrase_end = scan_side_phrase(text, side);
    if (phrase_end)
        return phrase_end;
    return end && ends_side(end) ? end : NULL;
}

const char *find_side_phrase(const char *text, int *side) {
    for (const char *at = text; *at; at++) {
        int found;
        if ((at == text || !is_alphanumeric(at[-1])) && scan_side_phrase(at, &found)) {
            *side = found;
            return at;
        }
    }
    return NULL;
}

bool is_side_line(const char *line, int *side) {
    int found;
    const char *end = scan_side(skip_separators(line), &found);
    if (!end || !ends_word(skip_separators(end)))
        return find_side_phrase(line, side);
    *side = found;
    return true;
}

/* What stands where the side should, and is too short to be a name. */
bool may_be_damaged_side(const char *text) {
    const char *word = skip_separators(text);
    if (ends_word(word))
        return false;
    if (word == text || AFTER_ANY(word, "bla", "whi"))
        return true;
    const char *second = word + character_length(word);
    bool starts_phrase = *second == ' ' && is_letter(second[1]) && is_letter(second[2]);
    return !is_digit(*word) && ends_word(second) && !starts_phrase;
}

static const char *refuse_square(const char *text, int count, outflank_record *record) {
    if (!*text || is_separator(*text))
        SYNTAX_ERROR(record, "the board has %d squares; it needs 64", count);
    else if (AFTER_ANY(text, u8"\u2013", u8"\u2014"))
        SYNTAX_ERROR(record,
                     "a long dash at square %d (%s), which a word processor makes of two or three "
                     "hyphens; write a - for each empty square",
                     count + 1, outflank_move_name(count));
    else
        SYNTAX_ERROR(record,
                     "stray character '%s' at square %d (%s); discs are X and O, and empty is -",
                     excerpt_of_character(text).text, count + 1, outflank_move_name(count));
    return NULL;
}

/* Gaps come after every square or only between rows. Otherwise the side to move could pass for
 * the last square of a short board. */
static const char *scan_squares(const char *text, Squares *squares, outflank_record *record) {
    if (starts_usual_board(text)) {
        *squares = squares_of_usual_board(text);
        return text + 64;
    }
    bool spaced = false;
    for (int count = 0, side; count < 64; count++) {
        const char *next = text;
        while (is_separator(*next) || *next == '/')
            next++;
        spaced = spaced || (count == 1 && next != text);
        if (next != text && !spaced && (count % 8 != 0 || scan_side(next, &side)))
            return refuse_square("", count, record);
        Sign sign;
        if (!(text = scan_sign(next, &sign)))
            return refuse_square(next, count, record);
        squares->by_sign[sign] |= bit(count);
    }
    return text;
}

static outflank_status check_no_more_squares(const char *at, outflank_record *record) {
    int count = 64;
    Sign sign;
    for (const char *next; (next = scan_sign(at, &sign)) && sign != SIGN_HASH; at = next)
        count++;
    if (count == 64 || !ends_word(at))
        return OUTFLANK_OK;
    return SYNTAX_ERROR(record, "the board has %d squares; it needs 64", count);
}

outflank_status parse_board(const char **text, Squares *squares, int *side,
                            outflank_record *record) {
    const char *first = *text;
    *squares = (Squares){0};
    *side = ANY_SIDE;
    const char *last = scan_squares(first, squares, record);
    if (!last)
        return OUTFLANK_ERROR_SYNTAX;
    *text = last;
    const char *word = skip_separators(last + (*last == '\''));
    word += *word == '(' || *word == '\'';
    int found = OUTFLANK_WHITE;
    bool in_zeros = *word == '0' && ends_word(word + 1) && squares->by_sign[SIGN_ZERO];
    const char *end = in_zeros ? word + 1 : scan_side(word, &found);
    if (!end)
        return check_no_more_squares(last, record);
    *side = found;
    for (*text = end; is_one_of(**text, ")]'`");)
        ++*text;

    /* A second side shows that the first was a square too many, unless the board stood apart. */
    bool stood_apart = word != last && last - first == 64;
    if (!stood_apart && scan_side(skip_separators(end), &found))
        return SYNTAX_ERROR(record, "the board has 65 squares; it needs 64");
    return OUTFLANK_OK;
}

outflank_status settle_board(const Squares *squares, int own_side, int default_side,
                             const char *rest, outflank_record *record) {
    if (own_side != ANY_SIDE)
        return settle_squares(squares, own_side, "", record);
    char advice[OUTFLANK_ERROR_SIZE] = "add X or O after the board; give --side for all boards";
    if (!ends_word(skip_separators(rest)))
        (void)snprintf(advice, sizeof advice, "the board is followed by '%s', not X or O%s",
                       EXCERPT_OF_WORD(skip_separators(rest)),
                       default_side == ANY_SIDE ? "; give --side for all boards" : "");
    return settle_squares(squares, may_be_damaged_side(rest) ? ANY_SIDE : default_side, advice,
                          record);
}

outflank_status parse_position(const char **text, int side, outflank_record *record) {
    Squares squares;
    int own_side;
    outflank_status status = parse_board(text, &squares, &own_side, record);
    return status == OUTFLANK_OK ? settle_board(&squares, own_side, side, *text, record) : status;
}
