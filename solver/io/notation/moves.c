#include "io/notation/moves.h"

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
    return AFTER_ANY(text, "pass", "(pass)", "pa", "ps", "pp", "--");
}

/* "Black f5" or "B:f5". A bare letter could be what is left of a move. */
static const char *scan_mover(const char *text) {
    int value;
    const char *end = scan_colour(text, &value);
    if (!end || (end == text + 1 && *end != ':'))
        return NULL;
    end += *end == ':';
    return scan_move(skip_blanks(end), &value) ? end : NULL;
}

/* One dash joins moves; more are a pass, with any joining dashes around it. Logistello signs each
 * move by its colour, and ends with a colon. Lists have brackets and quotes, and mail has '>'. */
const char *scan_piece(const char *text, int *move) {
    size_t dashes = *text == '-' ? strspn(text, "-") : 0;
    const char *end = dashes ? text + dashes : scan_move(text, move);
    if (dashes || !end)
        *move = dashes >= 2 ? OUTFLANK_PASS : OUTFLANK_NO_MOVE;
    if (end)
        return end;
    if (is_one_of(*text, ".!?+[]'`>") || (*text == ':' && ends_word(text + 1)))
        return text + 1;
    if (!is_digit(*text))
        return scan_mover(text);
    end = skip_digits(text);
    return *end == '.' || *end == ')' ? end + 1 + strspn(end + 1, ".") : NULL;
}

const char *scan_moves_label(const char *text) {
    const char *end =
        AFTER_ANY(text, "moves", "move list", "transcript", "sequence", "kifu", u8"\u68cb\u8b5c");
    if (!end || is_letter(*end))
        return NULL;
    end = skip_blanks(end);
    return skip_separators(end + (*end == ':' || *end == '='));
}

const char *moves_end(const char *text) {
    int move;
    for (const char *next; (next = scan_piece(text = skip_separators(text), &move));)
        text = next;
    return text;
}

const char *find_moves(const char *text) {
    for (; *text; text++) {
        int square;
        const char *next = scan_square(text, &square);
        if (!next)
            continue;
        square = OUTFLANK_NO_MOVE;
        while (next && square >= OUTFLANK_PASS)
            next = scan_piece(skip_separators(next), &square);
        if (next)
            return text;
    }
    return NULL;
}

Bits squares_in(const char *text) {
    Bits squares = 0;
    for (int square; *text; text++)
        squares |= scan_square(text, &square) ? bit(square) : 0;
    return squares;
}

bool starts_with_opening(const char *text) {
    return AFTER_ANY(text, "f5", "e6", "d3", "c4") != NULL;
}

/* Where the word stops being pieces. */
static const char *pieces_end(Span word) {
    const char *at = word.text;
    int move;
    for (const char *next; at < word.text + word.length && (next = scan_piece(at, &move));)
        at = next;
    return at;
}

outflank_status play_word(Replay *replay, Span word) {
    outflank_status status = OUTFLANK_OK;
    for (const char *at = word.text, *end = at + word.length; at < end && status == OUTFLANK_OK;) {
        int move;
        const char *next = scan_piece(at, &move);
        if (!next)
            return SYNTAX_ERROR(replay->record,
                                "move %d: '%s' is not a square from a1 to h8 or a pass",
                                replay->moves + 1, excerpt_of(span_between(at, end)).text);
        if (move != OUTFLANK_NO_MOVE)
            status = replay_move(replay, move, ANY_SIDE);
        at = next;
    }
    return status;
}

/* Whether the text, up to any comment, has two squares in a row, or `also_one` standing alone. */
static bool holds_moves(const char *text, bool also_one) {
    const char *moves = find_moves(text);
    for (const char *at = text; *at && !starts_comment(at); at++) {
        int square;
        bool starts_word = at == text || is_separator(at[-1]);
        if (at == moves ||
            (also_one && starts_word && scan_square(at, &square) && ends_word(at + 2)))
            return true;
    }
    return false;
}

/* What follows the moves is a name only if it cannot be a slip in the next move. Where the moves
 * are `spaced` out, a short word of its own can be that. */
static bool is_name(Span word, bool spaced) {
    const char *text = word.text;
    int length = count_characters(word);
    int value;
    if (holds_moves(text, spaced))
        return false;
    if (is_round_number(word, &value))
        return !spaced || (length > 1 && value <= 64);
    bool has_digit = strcspn(text, "0123456789") < word.length;
    if (spaced && length <= 3 && has_digit && !is_digit(*text))
        return false;
    const char *second = text + character_length(text);
    if (is_digit(*second) && second - text <= 2 && !is_one_of(*text, "0123456789+-("))
        return false;
    if (is_digit(*text) && scan_square(second, &value) && !is_blank(text[-2]))
        return false; /* a blank in place of a column's letter */
    bool is_ideograph =
        second - text > 2 && !after_prefix(text, REPLACEMENT_CHARACTER) && length > 1;
    return length > 2 || is_ideograph ||
           (!spaced && !ends_word(skip_separators(text + word.length)));
}

outflank_status play_transcript(Replay *replay, const char **text) {
    outflank_record *record = replay->record;
    const char *at = skip_separators(*text);
    bool numbered = *at == '1' && is_separator(at[1]); /* with no points after the numbers */
    int words_of_moves = 0;
    for (; *at && (!starts_comment(at) || (record->ply_count == 0 && is_digit(at[1])));) {
        Span word = span_between(at, word_end(at));
        const char *next = skip_separators(at + word.length);
        bool is_number = numbered && skip_digits(at) == at + word.length && moves_end(next) > next;
        int before = record->ply_count;
        if (!is_number && before > 0 && pieces_end(word) < at + word.length &&
            is_name(word, words_of_moves > 1))
            break;
        outflank_status status = is_number ? OUTFLANK_OK : play_word(replay, word);
        if (status != OUTFLANK_OK)
            return status;
        words_of_moves += record->ply_count > before;
        at = next;
    }
    *text = at;
    return record->ply_count > 0 || outflank_game_over(&record->start)
               ? OUTFLANK_OK
               : SYNTAX_ERROR(record, "the transcript has no moves");
}

/* Othello-GPT counts from 1, and leaves out the four squares of the centre. */
static int move_of_token(int token) {
    enum { D4 = 27, D5 = 35 };
    int square = token - 1;
    square += square >= D4 ? 2 : 0;
    return square >= D5 ? square + 2 : square;
}

outflank_status play_numbers(Replay *replay, outflank_format format, const char **text) {
    static const char gaps[] = " \t\n,;|\"[]()";
    outflank_record *record = replay->record;
    if (!has_moves_as_numbers(format))
        return SYNTAX_ERROR(record,
                            "numbers alone do not show what they stand for: write moves as f5d6, "
                            "and a board in X, O and -; give --format indexes for moves with a1 "
                            "as 0, or --format tokens for Othello-GPT's 1 to 60");
    bool are_tokens = format == OUTFLANK_FORMAT_TOKENS;
    int least = are_tokens ? 1 : 0;
    int most = are_tokens ? 60 : OUTFLANK_PASS;
    outflank_status status = OUTFLANK_OK;
    while (status == OUTFLANK_OK && !ends_word(*text += strspn(*text, gaps))) {
        Span word = {*text, strcspn(*text, gaps)};
        int number;
        if (!is_round_number(word, &number) || number < least || number > most)
            return SYNTAX_ERROR(record, "move %d: '%s' is not a number from %d to %d",
                                replay->moves + 1, excerpt_of(word).text, least, most);
        status = replay_move(replay, are_tokens ? move_of_token(number) : number, ANY_SIDE);
        *text += word.length;
    }
    return status != OUTFLANK_OK || record->ply_count > 0
               ? status
               : SYNTAX_ERROR(record, "the transcript has no moves");
}
