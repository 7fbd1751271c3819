/* Moves in a row, with or without separators, numbers and passes, and then perhaps a name. */
#include <string.h>

#include "io/formats/notation.h"
#include "io/formats/parsers.h"

/* "12.", "12..." or "12)". */
static const char *scan_move_number(const char *text) {
    const char *end = skip_digits(text);
    if (end == text || (*end != '.' && *end != ')'))
        return NULL;
    return end + 1 + strspn(end + 1, ".");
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
 * move by its colour, and ends with a colon. Programs print lists in brackets and quotes. */
const char *scan_piece(const char *text, int *move) {
    size_t dashes = *text == '-' ? strspn(text, "-") : 0;
    const char *end = dashes ? text + dashes : scan_move(text, move);
    if (dashes || !end)
        *move = dashes >= 2 ? OUTFLANK_PASS : OUTFLANK_NO_MOVE;
    if (end)
        return end;
    if (*text && (strchr(".!?+[]'`", *text) || (*text == ':' && ends_word(text + 1))))
        return text + 1;
    return is_digit(*text) ? scan_move_number(text) : scan_mover(text);
}

/* Where the word stops being moves. */
static const char *moves_end(Span word) {
    const char *at = word.text;
    int move;
    for (const char *next; at < word.text + word.length && (next = scan_piece(at, &move));)
        at = next;
    return at;
}

static outflank_status play_pieces(Replay *replay, const char *at, const char *end) {
    outflank_status status = OUTFLANK_OK;
    while (at && at < end && status == OUTFLANK_OK) {
        int move;
        at = scan_piece(at, &move);
        if (move != OUTFLANK_NO_MOVE)
            status = replay_move(replay, move, ANY_SIDE);
    }
    return status;
}

bool play_word(Replay *replay, Span word, outflank_status *status) {
    const char *end = word.text + word.length;
    if (moves_end(word) != end)
        return false;
    *status = play_pieces(replay, word.text, end);
    return true;
}

/* A comment mark inside a word is damage. */
static Span word_at(const char *text) {
    return span_between(text, word_end(text));
}

/* Whether there is a square standing alone, or two in a row. */
static bool holds_moves(const char *text, bool count_single) {
    const char *moves = find_moves(text);
    for (const char *at = text; *at && !starts_comment(at); at++) {
        int square;
        const char *end = scan_square(at, &square);
        if (at == moves ||
            (end && count_single && ends_word(end) && (at == text || is_separator(at[-1]))))
            return true;
    }
    return false;
}

/* What follows the moves is a name only if it cannot be a slip in the next move. */
static bool is_name(const char *text, bool spaced) {
    Span word = word_at(text);
    int value;
    const char *number_end = scan_whole(text, &value);
    if (holds_moves(text, spaced))
        return false;
    if (number_end == text + word.length)
        return !spaced || (word.length > 1 && value <= 64);
    int characters = 0;
    for (const char *at = text; at < text + word.length; at += character_length(at))
        characters++;
    if (spaced && (characters <= 3 && is_digit(text[word.length - 1]) && !is_digit(*text)))
        return false;
    if (spaced && characters == 2 && is_letter(*text))
        return false;
    if (is_digit(*text) && scan_square(text + 1, &value) && !is_blank(text[-2]))
        return false; /* a blank in place of a column's letter */
    const char *first = text + (*text == '-');
    int first_length = character_length(first);
    if ((is_letter(*first) || first_length == 2) && is_digit(first[first_length]))
        return false;
    return narrow_length(word) > 2 || (!spaced && !ends_word(skip_separators(text + word.length)));
}

static outflank_status refuse_word(Replay *replay, Span word) {
    const char *fault = moves_end(word);
    outflank_status status = play_pieces(replay, word.text, fault);
    if (status != OUTFLANK_OK)
        return status;
    return SYNTAX_ERROR(replay->record, "move %d: '%s' is not a square from a1 to h8 or a pass",
                        replay->moves + 1,
                        excerpt_of(span_between(fault, word.text + word.length)).text);
}

outflank_status play_transcript(Replay *replay, const char *text) {
    text = skip_separators(text);
    bool numbered = is_digit(*text);
    int words_of_moves = 0;
    int square;
    if (*text > '1' && *text <= '8' && is_blank(text[1]) && scan_square(text + 2, &square) &&
        is_blank(text[4]))
        return refuse_word(replay, word_at(text)); /* it may have lost its letter */
    if (starts_comment(text) && is_digit(text[1]))
        return refuse_word(replay, word_at(text));
    for (; !ends_word(text); text = skip_separators(text)) {
        Span word = word_at(text);
        int before = replay->record->ply_count;
        outflank_status status = OUTFLANK_OK;
        bool is_number = numbered && skip_digits(text) == text + word.length;
        if (!is_number && !play_word(replay, word, &status)) {
            if (replay->record->ply_count == 0 || !is_name(text, words_of_moves > 1))
                return refuse_word(replay, word);
            break;
        }
        if (status != OUTFLANK_OK)
            return status;
        words_of_moves += replay->record->ply_count > before;
        text += word.length;
    }
    return take_trailing_name(replay->record, text);
}
