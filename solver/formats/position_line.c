/* Lines that start with a position: OBF and its relatives, FFO .pos, and FEN. */
#include <string.h>

#include "base/bits.h"
#include "formats/notation.h"
#include "formats/parsers.h"

enum { END_OF_SCORES = -127 }; /* as Edax marks it */

static outflank_status claim_score(outflank_record *record, int score) {
    if (score < -64 || score > 64)
        return SYNTAX_ERROR(record, "the score %+d is not between -64 and +64", score);
    if (!(record->flags & OUTFLANK_RECORD_SCORE) || score > record->score)
        record->score = score;
    record->flags |= OUTFLANK_RECORD_SCORE;
    return OUTFLANK_OK;
}

static outflank_status claim_move(outflank_record *record, int move, int score) {
    outflank_status status = claim_score(record, score);
    if (status != OUTFLANK_OK || (move == OUTFLANK_PASS && outflank_game_over(&record->position)))
        return status;
    outflank_position after = record->position;
    if (outflank_play(&after, move) != OUTFLANK_OK)
        return SYNTAX_ERROR(record, "a score is given for %s, which is illegal for %s",
                            outflank_move_name(move), replay_side_name(record->position.side));
    for (int i = 0; i < record->known_count; i++)
        if (record->known[i].move == move)
            return SYNTAX_ERROR(record, "%s is given two scores", outflank_move_name(move));
    int place = record->known_count++;
    for (; place > 0 && record->known[place - 1].score < score; place--)
        record->known[place] = record->known[place - 1];
    record->known[place] = (outflank_known_move){(uint8_t)move, (int8_t)score};
    return OUTFLANK_OK;
}

static const char *scan_score(const char *text, int *score) {
    const char *end = scan_round_number(text, score);
    return end && word_end(end) == end ? end : NULL;
}

/* Whether the text is MOVE:SCORE, or close enough to be a damaged one. */
static bool looks_like_answer(const char *text) {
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

/* Text among the answers is a damaged one if a later word is an answer. */
static outflank_status take_answers(const char *text, outflank_record *record) {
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
    record_take_name(record, text);
    return OUTFLANK_OK;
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

/* `board` is where the line's board starts, and `text` where its side ends. */
static outflank_status read_after_side(const char *board, const char *text,
                                       outflank_record *record) {
    if (!*text)
        return OUTFLANK_OK;
    bool as_edax = *skip_blanks(text) == ';' && !memchr(board, ';', text - board);
    text = skip_separators(text);
    int score;
    const char *end = as_edax ? scan_bare_score(text, &score) : NULL;
    if (end) {
        record_take_name(record, end);
        return score == END_OF_SCORES ? OUTFLANK_OK : claim_score(record, score);
    }
    const char *number_end = skip_digits(text);
    const char *moves = *number_end == '.' ? skip_blanks(number_end + 1) : text;
    return starts_game(moves, as_edax) ? read_game(text, record) : take_answers(text, record);
}

/* For a board that was refused for want of one. */
static void set_side(outflank_record *record, int side) {
    record->error[0] = '\0';
    record->position.side = side;
    record->start = record->position;
}

/* After a board alone on its line: the side to move, and then a title. */
static outflank_status read_pos_lines(Input *input, outflank_record *record) {
    Source *source = &input->source;
    const char *line = source_next_content(source, false);
    if (!line)
        return OUTFLANK_ERROR_SYNTAX;
    int side;
    if (recognise_line(line) == OUTFLANK_FORMAT_OBF || !scan_side(skip_separators(line), &side)) {
        source_unread(source, line);
        return OUTFLANK_ERROR_SYNTAX;
    }
    set_side(record, side);
    record->format = OUTFLANK_FORMAT_POS;
    input->after_pos = true;

    line = source_next_content(source, false);
    if (line && find_board(line))
        source_unread(source, line);
    else if (line)
        record_take_name(record, line);
    return OUTFLANK_OK;
}

/* A board with nothing after it: the side is in the column before it, or on the next line. */
static outflank_status read_lone_board(Input *input, const char *line, const char *board,
                                       outflank_record *record) {
    int side;
    const char *end = line < board ? scan_side(line, &side) : NULL;
    if (!end || skip_separators(end) != board)
        return read_pos_lines(input, record);
    set_side(record, side);
    return OUTFLANK_OK;
}

outflank_status read_position_line(Input *input, const char *line, outflank_record *record) {
    line = skip_separators(line);
    const char *board = find_board(line);
    if (!board)
        board = line;
    const char *end = scan_position(board, &record->position, record);
    if (!end) {
        end = scan_board(board, &record->position, record);
        bool alone = end && ends_word(skip_separators(end));
        return alone ? read_lone_board(input, line, board, record) : OUTFLANK_ERROR_SYNTAX;
    }
    record->start = record->position;

    const char *label_end = board;
    while (label_end > line && is_separator(label_end[-1]))
        label_end--;
    copy_name(record->name, sizeof record->name, span_between(line, label_end));
    bool is_described =
        label_end > line && memchr(board, ';', end - board); /* ID;BOARD;SIDE;TEXT */
    if (is_described && !looks_like_answer(skip_separators(end)))
        return OUTFLANK_OK;
    return read_after_side(board, end, record);
}

outflank_status read_fen(Input *input, const char *line, outflank_record *record) {
    (void)input;
    const char *end = scan_fen(skip_separators(line), &record->position, record);
    if (!end)
        return OUTFLANK_ERROR_SYNTAX;
    record->start = record->position;
    while (is_separator(*end) || is_digit(*end) || *end == '-') /* the constant fields of chess */
        end++;
    return take_answers(end, record);
}
