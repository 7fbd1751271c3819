#include "io/notation/position.h"

#include <stdlib.h>

#include "board/symmetry.h"

enum { END_OF_SCORES = -127 }; /* as Edax marks it */

static outflank_status parse_fen_row(const char **text, int row, outflank_record *record) {
    outflank_position *position = &record->position;
    int column = 0;
    for (char c; (c = **text) != '/' && !ends_word(*text); ++*text) {
        if (c >= '1' && c <= '8')
            column += c - '0';
        else if (to_lower(c) != 'p')
            return SYNTAX_ERROR(record,
                                "stray character '%s' in row %d of the FEN; discs are p and P",
                                excerpt_of_character(*text).text, row + 1);
        else if (column++ < 8)
            *(c == 'p' ? &position->black : &position->white) |= bit(8 * row + column - 1);
    }
    if (column != 8)
        return SYNTAX_ERROR(record, "row %d of the FEN has %d squares; it needs 8", row + 1,
                            column);
    if ((**text == '/') != (row > 0))
        return SYNTAX_ERROR(record, "the FEN has %s than 8 rows", row > 0 ? "fewer" : "more");
    *text += row > 0;
    return OUTFLANK_OK;
}

outflank_status parse_fen(const char **text, int side, outflank_record *record) {
    record->position = (outflank_position){0};
    for (int row = 7; row >= 0; row--)
        if (parse_fen_row(text, row, record) != OUTFLANK_OK)
            return OUTFLANK_ERROR_SYNTAX;
    const char *at = skip_separators(*text);
    if ((side == ANY_SIDE || !ends_word(at)) && !(at = scan_side(at, &side)))
        return SYNTAX_ERROR(record, "the side to move is missing: add b or w after the FEN's rows");
    record->position.side = side;
    record->start = record->position;
    for (;;) { /* the constant fields of chess */
        *text = skip_separators(at);
        at = **text == '-' ? *text + 1 : skip_digits(*text);
        if (at == *text || !ends_word(at))
            return OUTFLANK_OK;
    }
}

outflank_status settle_bitboards(Bits black, Bits white, int side, outflank_format format,
                                 outflank_record *record) {
    if (format != OUTFLANK_FORMAT_HEX && format != OUTFLANK_FORMAT_HEX_MSB)
        return SYNTAX_ERROR(record, "bitboards do not show their order; give --format hex if a1 is "
                                    "bit 0, or --format hex-msb if it is bit 63");
    int symmetry = format == OUTFLANK_FORMAT_HEX ? OUTFLANK_IDENTITY : OUTFLANK_ROTATE_180;
    record->position = record->start =
        (outflank_position){bits_symmetry(black, symmetry), bits_symmetry(white, symmetry), side};
    if (black & white)
        return SYNTAX_ERROR(record, "both bitboards have a disc on %s",
                            outflank_move_name(first_bit(bits_symmetry(black & white, symmetry))));
    return OUTFLANK_OK;
}

outflank_status parse_hex(const char **text, outflank_format format, int side,
                          outflank_record *record) {
    static const char gaps[] = " \t,;|\"'()[]{}";
    Bits words[2];
    for (int i = 0; i < 2; i++) {
        const char *word = *text + strspn(*text, gaps);
        const char *digits = after_prefix(word, "0x") ? word + 2 : word;
        size_t count = strspn(digits, HEX_DIGITS);
        *text = digits + count + strspn(digits + count, "ULul");
        if (count == 0 || count > 16 || (**text && !strchr(gaps, **text)))
            return SYNTAX_ERROR(record,
                                "'%s' is not a bitboard of at most 16 hex digits; a line has two, "
                                "the mover's first",
                                EXCERPT_OF_WORD(word));
        words[i] = strtoull(digits, NULL, 16);
    }
    const char *word = *text + strspn(*text, gaps);
    int own_side;
    const char *end = scan_side(word, &own_side);
    bool is_bit = is_one_of(*word, "01") && ends_word(word + 1) && side == ANY_SIDE;
    if (!end && (is_bit || may_be_damaged_side(word - (word > *text && is_separator(word[-1])))))
        return SYNTAX_ERROR(record, "the bitboards are followed by '%s', not X or O",
                            EXCERPT_OF_WORD(word));
    *text = end ? end : word;
    side = end ? own_side : side == ANY_SIDE ? OUTFLANK_BLACK : side;
    return settle_bitboards(words[side], words[!side], side, format, record);
}

outflank_status claim_score(outflank_record *record, int move, int score) {
    if (score < -64 || score > 64)
        return SYNTAX_ERROR(record, "the score %+d is not between -64 and +64", score);
    if (!(record->flags & OUTFLANK_RECORD_SCORE) || score > record->score)
        record->score = score;
    record->flags |= OUTFLANK_RECORD_SCORE;
    outflank_position after = record->position;
    if (move == OUTFLANK_NO_MOVE || (move == OUTFLANK_PASS && outflank_game_over(&after)))
        return OUTFLANK_OK;
    if (outflank_play(&after, move) != OUTFLANK_OK)
        return SYNTAX_ERROR(record, "a score is given for %s, which is illegal for %s",
                            outflank_move_name(move), side_name(record->position.side));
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
    const char *end = word_end(text);
    return is_round_number(span_between(text, end), score) ? end : NULL;
}

bool looks_like_answer(const char *text) {
    int value;
    const char *end = scan_move(text, &value);
    if (end)
        return *skip_blanks(end) == ':' || (!is_digit(*end) && scan_whole(end, &value));
    size_t key = strcspn(text, ": \t,;");
    return key <= 3 && text[key] == ':' && !is_letter(*skip_blanks(text + key + 1));
}

/* Text among the answers is a damaged one if it is a move, or if a later word is an answer. */
static bool is_damaged_answer(const char *text, bool after_answers) {
    int move;
    bool damaged = after_answers && scan_move(text, &move) && ends_word(text + 2);
    while (!damaged && !ends_word(text)) {
        text = skip_separators(word_end(text));
        const char *end = scan_move(text, &move);
        damaged = end && *end == ':';
    }
    return damaged;
}

outflank_status parse_answers(const char **text, outflank_record *record) {
    outflank_status status = OUTFLANK_OK;
    for (bool any = false; status == OUTFLANK_OK; any = true) {
        const char *answer = skip_separators(*text);
        if (ends_word(answer) || !(looks_like_answer(answer) || is_damaged_answer(answer, any)))
            break;
        int move;
        int score;
        const char *colon = scan_move(answer, &move);
        colon = colon ? skip_blanks(colon) : "";
        const char *end = *colon == ':' ? scan_score(skip_blanks(colon + 1), &score) : NULL;
        if (!end)
            return SYNTAX_ERROR(record, "'%s' is not a scored move such as A2:+38",
                                excerpt_of((Span){answer, strcspn(answer, ";,")}).text);
        *text = end;
        if (*answer != '-' || score != END_OF_SCORES)
            status = claim_score(record, *answer == '-' ? OUTFLANK_NO_MOVE : move, score);
    }
    return status;
}

/* One move alone may be a column of best moves, so it counts only in Edax's `BOARD X;MOVES`. */
static bool starts_game(const char *text, bool as_edax) {
    int move;
    const char *number_end = skip_digits(text);
    text = *number_end == '.' ? skip_blanks(number_end + 1) : text;
    const char *end = scan_move(text, &move);
    if (!end || looks_like_answer(text))
        return false;
    if (scan_move(end + strspn(end, " ,"), &move) || (*end == '-' && scan_move(end + 1, &move)))
        return true;
    return is_digit(text[1]) ? as_edax || !ends_word(end) : as_edax && ends_word(end);
}

outflank_status parse_after_side(const char **text, bool in_columns, outflank_record *record) {
    bool as_edax = *skip_blanks(*text) == ';' && !in_columns;
    const char *at = *text = skip_separators(*text);
    if (!*at)
        return OUTFLANK_OK;

    /* Edax's `; +38;`. A number anywhere else is a column of unknown meaning. */
    int number;
    const char *end = as_edax ? scan_score(at, &number) : NULL;
    if (end && ends_word(skip_separators(end)) && (!is_digit(*at) || *skip_blanks(end) == ';')) {
        *text = end;
        return number == END_OF_SCORES ? OUTFLANK_OK
                                       : claim_score(record, OUTFLANK_NO_MOVE, number);
    }
    const char *labelled = scan_moves_label(at);
    if (labelled && (!scan_whole(labelled, &number) || find_moves(labelled)))
        at = *text = labelled;
    else if (!starts_game(at, as_edax))
        return parse_answers(text, record);
    size_t length = strcspn(at, ";%#");
    if (at[length] == ';')
        return SYNTAX_ERROR(record,
                            "'%s' is ambiguous: write A2:+38; for a best move, or leave out "
                            "the last ';' for moves to play",
                            excerpt_of((Span){at, length + 1}).text);
    record->format = OUTFLANK_FORMAT_MOVES;
    Replay replay = replay_begin(record, &record->position);
    return ends_word(at) ? OUTFLANK_OK : play_transcript(&replay, text);
}
