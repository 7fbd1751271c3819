/* Where a transcript starts and ends: after any label, and perhaps on a later line. */
#include "io/formats/parsers.h"

/* In moves. A game this long has left no room for another to pass for its rest, and one of
 * WRAPPED_FROM would seldom have none of its squares in the next. */
enum { UNMISTAKABLE_FROM = 20, WRAPPED_FROM = 12 };

/* A square, or what a slip makes of one. */
static bool may_be_move(Span word) {
    int square;
    for (const char *at = word.text; at < word.text + word.length && at < word.text + 2; at++)
        if (scan_square(at, &square))
            return true;
    bool is_number = skip_digits(word.text) == word.text + word.length;
    bool is_bullet = word.text + character_length(word.text) == word.text + word.length &&
                     !is_alphanumeric(*word.text);
    return narrow_length(word) <= 2 && !is_number && !is_bullet;
}

/* The text before the moves is a label if it is set off from them and cannot be a first move. */
static const char *take_label(const char *line, outflank_record *record) {
    const char *first = skip_separators(line);
    if (scan_moves_label(first))
        return scan_moves_label(first);
    int move;
    const char *moves = find_moves(first);
    if (!moves || moves == first || (!is_separator(moves[-1]) && !strchr(":=/#>(", moves[-1])))
        return first;
    const char *label_end = first;
    bool is_all_pieces = true;
    for (const char *word = first; word < moves; word = skip_separators(label_end)) {
        const char *end = word_end(word) < moves ? word_end(word) : moves;
        bool is_last = skip_separators(end) >= moves;
        if (may_be_move(span_between(word, end)) && (is_last || scan_square(word, &move)) &&
            (end[-1] != ':' || scan_square(word, &move)))
            return first;
        is_all_pieces &= scan_piece(word, &move) || is_digit(*word);
        if (is_last && scan_piece(word, &move) == end && is_digit(*word) && word > first) {
            moves = word; /* its number */
            break;
        }
        label_end = end;
    }
    if (is_all_pieces && label_end[-1] != ':')
        return first;
    Span label = span_between(first, label_end - (label_end[-1] == ':'));
    if (narrow_length(label) > 1 + 2 * ((*first & 0x80) != 0) && !after_prefix(first, "position "))
        copy_name(record->name, sizeof record->name, label);
    return moves;
}

/* What the lines of a game have shown so far. */
typedef struct Lines {
    int count;
    Bits squares;
    bool open;     /* no name or comment has ended it */
    char cut_move; /* the letter that ends the last line */

    bool numbered;
    int last_number;
    int moves_after_number;
} Lines;

/* Returns where the moves end. */
static const char *scan_squares(const char *line, Bits *squares) {
    for (int move;;) {
        const char *next = scan_piece(line = skip_separators(line), &move);
        if (!next)
            return line;
        *squares |= move < OUTFLANK_PASS ? bit(move) : 0;
        line = next;
    }
}

static void note_line(Lines *lines, const char *line, bool has_slip) {
    const char *end = scan_squares(line, &lines->squares);
    int square;
    bool is_cut = *end && !*skip_blanks(end + 1) && scan_square((char[]){*end, '1'}, &square);
    lines->cut_move = (char)(is_cut ? *end : 0);
    lines->open = !*end || has_slip;
    lines->count++;
    for (const char *at = end; has_slip && *at; at++)
        lines->squares |= scan_square(at, &square) ? bit(square) : 0;
}

/* Whether the line's numbers go on rising, with at most two moves to each. */
static bool follow_numbering(Lines *lines, const char *line) {
    int pieces = 0;
    for (const char *at = skip_separators(line), *next; *at; at = skip_separators(next), pieces++) {
        int move;
        next = scan_piece(at, &move);
        if (!next)
            break;
        int number;
        if (is_digit(*at) && scan_whole(at, &number)) {
            if (number <= lines->last_number)
                return false;
            lines->last_number = number;
            lines->moves_after_number = 0;
        } else if (move != OUTFLANK_NO_MOVE &&
                   (!lines->last_number || ++lines->moves_after_number > 2)) {
            return false;
        }
    }
    return pieces > 0;
}

static bool is_legal_from(outflank_position position, const char *line) {
    outflank_record trial = {0};
    Replay replay = replay_begin(&trial, &position);
    return play_transcript(&replay, line) == OUTFLANK_OK;
}

/* A line that is a game by itself is taken for one, unless the game before it shows otherwise. */
static bool goes_on_in(const Lines *lines, const Input *input, const outflank_record *record,
                       const char *line) {
    if (lines->cut_move)
        return *skip_blanks(line) >= '1' && *skip_blanks(line) <= '8' && !strchr(line, '.');
    Bits squares = 0;
    const char *end = scan_squares(line, &squares);
    int square;
    if (recognise_line(line) != OUTFLANK_FORMAT_MOVES && (!squares || *end))
        return false;
    for (const char *at = end; *at && !is_blank(*at); at++)
        squares |= scan_square(at, &square) ? bit(square) : 0;
    if (8 * count_bits(squares & lines->squares) > count_bits(squares))
        return false;
    int so_far = count_bits(lines->squares);
    bool continues = !record->error[0] && is_legal_from(record->position, line);
    if (is_legal_from(input->start ? *input->start : outflank_start_position(), line))
        return continues && (lines->count > 1 || so_far >= UNMISTAKABLE_FROM);
    return continues || (squares && (lines->count > 1 || so_far >= WRAPPED_FROM));
}

/* The line before ended between a move's letter and its digit, which was its only fault. */
static outflank_status mend_cut_move(Replay *replay, char letter, char digit, int played_if_sound) {
    outflank_record *record = replay->record;
    int square = 0;
    scan_square((char[]){letter, digit}, &square);
    if (replay->moves != played_if_sound)
        return OUTFLANK_ERROR_SYNTAX;
    record->error[0] = '\0';
    return replay_move(replay, square, ANY_SIDE);
}

outflank_status read_transcript(Input *input, const char *line, outflank_record *record) {
    if (is_listed_move(line))
        return read_listing(input, line, record);
    Source *source = &input->source;
    line = take_label(line, record);
    if (!*line && !(line = next_typed_line(source, BRIEFLY)))
        return SYNTAX_ERROR(record, "the transcript has no moves");
    Replay replay = replay_begin(record, input->start);
    Lines lines = {0};
    lines.numbered = follow_numbering(&lines, line);
    outflank_status status = play_transcript(&replay, line);
    while (lines.numbered || status != OUTFLANK_OK || !outflank_game_over(&record->position)) {
        note_line(&lines, line, status != OUTFLANK_OK);
        if (!lines.numbered && !lines.open)
            break;
        if (!(line = next_typed_line(source, lines.numbered ? BRIEFLY : NOT_AT_ALL)))
            break;
        if (lines.numbered ? !follow_numbering(&lines, line)
                           : !goes_on_in(&lines, input, record, line)) {
            source_unread(source, line);
            break;
        }
        if (!lines.numbered && lines.cut_move) {
            line = skip_blanks(line) + 1;
            if (status == OUTFLANK_ERROR_SYNTAX)
                status =
                    mend_cut_move(&replay, lines.cut_move, line[-1], count_bits(lines.squares));
            lines.squares |= bit(8 * (line[-1] - '1') + to_lower(lines.cut_move) - 'a');
        }
        if (status == OUTFLANK_OK)
            status = play_transcript(&replay, line);
    }
    input->remarks = CAPTIONS;
    if (status == OUTFLANK_OK && record->ply_count == 0 && !outflank_game_over(&record->start))
        return SYNTAX_ERROR(record, "the transcript has no moves");
    return status;
}
