#include "io/formats/notation.h"

#define JA_TURN u8"\u756a"
#define JA_OF u8"\u306e"
#define JA_MOVE_TURN u8"\u624b\u756a"

const char *scan_square(const char *text, int *square) {
    char column = to_lower(text[0]);
    if (column < 'a' || column > 'h' || text[1] < '1' || text[1] > '8')
        return NULL;
    *square = 8 * (text[1] - '1') + (column - 'a');
    return text + 2;
}

const char *scan_move(const char *text, int *move) {
    const char *end = scan_square(text, move);
    if (end)
        return end;
    *move = OUTFLANK_PASS;
    return AFTER_ANY(text, "pass", "pa", "ps", "--");
}

const char *find_moves(const char *text) {
    enum { WIDEST_GAP = 4 };
    for (; *text; text++) {
        int square;
        const char *end = scan_square(text, &square);
        size_t gap = end ? strspn(end, " \t,-+'\"") : 0;
        if (end && gap <= WIDEST_GAP && scan_square(end + gap, &square))
            return text;
    }
    return NULL;
}

const char *scan_moves_label(const char *text) {
    const char *end =
        AFTER_ANY(text, "moves", "move list", "transcript", "sequence", "kifu", u8"\u68cb\u8b5c");
    if (!end || is_letter(*end))
        return NULL;
    end = skip_blanks(end);
    return skip_separators(end + (*end == ':' || *end == '='));
}

const char *scan_colour(const char *text, int *side) {
    Sign sign;
    const char *end = scan_sign(text, &sign);
    if (!end || side_of_sign(sign) == ANY_SIDE)
        return NULL;
    *side = side_of_sign(sign);
    const char *name_end = after_prefix(text, *side == OUTFLANK_BLACK ? "black" : "white");
    return name_end ? name_end : end;
}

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

bool find_side_phrase(const char *text, int *side) {
    for (const char *at = text; *at; at++) {
        int found;
        if ((at == text || !is_alphanumeric(at[-1])) && scan_side_phrase(at, &found)) {
            *side = found;
            return true;
        }
    }
    return false;
}

static const char *skip_gap(const char *text) {
    while (is_separator(*text) || *text == '/')
        text++;
    return text;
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
    int count = scan_unbroken_signs(text, squares);
    bool spaced = false;
    for (text += count; count < 64; count++) {
        const char *next = skip_gap(text);
        spaced = spaced || (count == 1 && next != text);
        if (next != text && !spaced) {
            int side;
            if (count % 8 != 0 || scan_side(next, &side))
                return refuse_square("", count, record);
        }
        Sign sign;
        text = scan_sign(next, &sign);
        if (!text)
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

outflank_status parse_board(const char *text, BoardText *board, outflank_record *record) {
    *board = (BoardText){.side = ANY_SIDE};
    const char *squares_end = board->end = scan_squares(text, &board->squares, record);
    if (!squares_end || check_digits(&board->squares, record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_SYNTAX;
    const char *word = skip_separators(squares_end + (*squares_end == '\''));
    word += *word == '(' || *word == '\'';
    int side = OUTFLANK_WHITE;
    bool in_zeros = *word == '0' && ends_word(word + 1) && board->squares.by_sign[SIGN_ZERO];
    const char *end = in_zeros ? word + 1 : scan_side(word, &side);
    if (!end)
        return check_no_more_squares(squares_end, record);
    board->side = side;
    board->end = *end ? end + strspn(end, ")]'`") : end;

    /* A second side shows that the first was a square too many, unless the board stood apart. */
    bool stood_apart = word != squares_end && squares_end - text == 64;
    if (!stood_apart && scan_side(skip_separators(end), &side))
        return SYNTAX_ERROR(record, "the board has 65 squares; it needs 64");
    return OUTFLANK_OK;
}

/* What stands where the side should, and is too short to be a name. */
static bool may_be_damaged_side(const char *text) {
    int number;
    const char *word = skip_separators(text);
    if (ends_word(word))
        return false;
    if (word == text || AFTER_ANY(word, "bla", "whi"))
        return true;
    const char *second = word + character_length(word);
    bool starts_phrase = *second == ' ' && is_letter(second[1]) && is_letter(second[2]);
    return !scan_whole(word, &number) && ends_word(second) && !starts_phrase;
}

outflank_status settle_board(const BoardText *board, int side, outflank_record *record) {
    if (board->side != ANY_SIDE)
        return settle_squares(&board->squares, board->side, record);
    if (side != ANY_SIDE && !may_be_damaged_side(board->end))
        return settle_squares(&board->squares, side, record);
    const char *word = skip_separators(board->end);
    if (ends_word(word))
        return SYNTAX_ERROR(record,
                            "the side to move is missing; add X or O after the board, or --side");
    return SYNTAX_ERROR(record,
                        "the side to move is missing: the board is followed by '%s', not X or O%s",
                        excerpt_of_word(word).text, side == ANY_SIDE ? "; --side gives it" : "");
}

outflank_status parse_position(const char *text, outflank_record *record) {
    BoardText board;
    outflank_status status = parse_board(text, &board, record);
    return status == OUTFLANK_OK ? settle_board(&board, ANY_SIDE, record) : status;
}
