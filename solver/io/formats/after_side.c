/* What may follow a position on its line: known scores, moves to play, or a name. */
#include "io/formats/claims.h"
#include "io/formats/notation.h"
#include "io/formats/parsers.h"

enum { END_OF_SCORES = -127 }; /* as Edax marks it */

static const char *scan_score(const char *text, int *score) {
    const char *end = scan_round_number(text, score);
    return end && word_end(end) == end ? end : NULL;
}

/* Whether the text is MOVE:SCORE, or close enough to be a damaged one. */
bool looks_like_answer(const char *text) {
    int move;
    const char *end = scan_move(text, &move);
    if (end) {
        int score;
        return *skip_blanks(end) == ':' || (!is_digit(*end) && scan_whole(end, &score));
    }
    size_t key = strcspn(text, ": \t,;");
    return key <= 3 && text[key] == ':' && !is_letter(*skip_blanks(text + key + 1));
}

static outflank_status take_answer(const char **text, outflank_record *record) {
    const char *answer = *text;
    int move;
    int score;
    const char *colon = scan_move(answer, &move);
    colon = colon ? skip_blanks(colon) : "";
    const char *end = *colon == ':' ? scan_score(skip_blanks(colon + 1), &score) : NULL;
    if (!end)
        return SYNTAX_ERROR(record, "'%s' is not a scored move such as A2:+38",
                            excerpt_of((Span){answer, strcspn(answer, ";,")}).text);
    *text = skip_separators(end);
    if (*answer != '-')
        return claim_move(record, move, score);
    return score == END_OF_SCORES ? OUTFLANK_OK : claim_score(record, score);
}

/* Moves after a score or a word such as "pv" are a line of play. After any other word they might
 * be meant to be played. */
static outflank_status take_name(outflank_record *record, const char *text) {
    int number;
    const char *name = skip_separators(text);
    const char *moves = ends_word(name) ? NULL : find_moves(name);
    bool is_line = scan_whole(name, &number) ||
                   AFTER_ANY(name, "pv", "line", "best", "bm", "score", "solution", "answer");
    if (moves && !is_line && moves < name + strcspn(name, "%#"))
        return SYNTAX_ERROR(record,
                            "'%s' holds moves; put them straight after the side to have them "
                            "played, or after a %% to keep them as a name",
                            excerpt_of(span_of(name)).text);
    return take_trailing_name(record, name);
}

/* Text among the answers is a damaged one if a later word is an answer. */
outflank_status take_answers(const char *text, outflank_record *record) {
    bool any = false;
    for (; !ends_word(text) && looks_like_answer(text); any = true) {
        outflank_status status = take_answer(&text, record);
        if (status != OUTFLANK_OK)
            return status;
    }
    int move;
    bool damaged = any && scan_move(text, &move) && ends_word(text + 2);
    for (const char *word = text; !damaged && !ends_word(word);) {
        word = skip_separators(word_end(word));
        const char *end = scan_move(word, &move);
        damaged = end && *end == ':';
    }
    if (damaged)
        return take_answer(&text, record);
    return take_name(record, text);
}

/* Edax's `; +38;`. A number anywhere else is a column of unknown meaning. */
static const char *scan_bare_score(const char *text, int *score) {
    const char *end = scan_score(text, score);
    if (!end || !ends_word(skip_separators(end)))
        return NULL;
    return !is_digit(*text) || *skip_blanks(end) == ';' ? end : NULL;
}

/* One move alone may be a column of best moves, so it counts only in Edax's `BOARD X;MOVES`. */
static bool starts_game(const char *text, bool as_edax) {
    int move;
    const char *end = scan_move(text, &move);
    if (!end || looks_like_answer(text))
        return false;
    if (scan_move(end + strspn(end, " ,"), &move) || (*end == '-' && scan_move(end + 1, &move)))
        return true;
    return as_edax && (ends_word(end) || is_digit(text[1]));
}

static outflank_status read_game(const char *text, outflank_record *record) {
    const char *semicolon = text + strcspn(text, ";%#");
    if (*semicolon == ';')
        return SYNTAX_ERROR(record,
                            "'%s' is ambiguous: write A2:+38; for a best move, or leave out "
                            "the last ';' for moves to play",
                            excerpt_of(span_between(text, semicolon + 1)).text);
    record->format = OUTFLANK_FORMAT_MOVES;
    Replay replay = replay_begin(record, &record->position);
    return play_transcript(&replay, text);
}

outflank_status parse_after_side(const char *text, bool in_columns, outflank_record *record) {
    if (!*skip_separators(text))
        return OUTFLANK_OK;
    bool as_edax = *skip_blanks(text) == ';' && !in_columns;
    text = skip_separators(text);
    int number;
    const char *end = as_edax ? scan_bare_score(text, &number) : NULL;
    if (end) {
        record_take_name(record, end);
        return number == END_OF_SCORES ? OUTFLANK_OK : claim_score(record, number);
    }
    const char *labelled = scan_moves_label(text);
    if (labelled && (!*labelled || !scan_whole(labelled, &number) || find_moves(labelled)))
        return read_game(labelled, record);
    const char *number_end = skip_digits(text);
    const char *moves = *number_end == '.' ? skip_blanks(number_end + 1) : text;
    return starts_game(moves, as_edax) ? read_game(text, record) : take_answers(text, record);
}
