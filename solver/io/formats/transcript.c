/* Where a transcript starts and ends: after any label, and perhaps on a later line. */
#include <stdio.h>

#include "io/formats/parsers.h"
#include "io/formats/saved_games.h"

/* Lines that make fewer moves than this could as well be a list of openings with a slip in it. */
enum { FEWEST_WRAPPED_MOVES = 20 };

/* After this many moves, another game would seldom have none of the same squares. */
enum { TELLING_MOVES = 12 };

/* Whether text that stands before moves could be what is left of the first of them. */
static bool may_be_first_move(const Input *input, const char *label, const char *moves) {
    const char *last = moves;
    for (const char *at = label; at < moves; at++)
        if (*at == ':' || *at == '=')
            label = at + 1;
        else if (!is_separator(*at) && (at == label || is_separator(at[-1])))
            last = at;
    for (const char *at = label; at < moves; at++)
        if (starts_with_opening(at) &&
            (at == label || (!is_alphanumeric(at[-1]) && skip_separators(at + 2) != moves)))
            return true;
    /* No second move from the standard start is also a first one, so there a loss would show. */
    return last >= label && last < moves &&
           count_characters(span_between(last, word_end(last))) <= 3 &&
           (input->start || !starts_with_opening(moves));
}

static bool starts_run_of_moves(const char *text) {
    return starts_with_opening(text) && !ends_word(text + 2);
}

/* Passes over a square or two that end a label, as in "Final B2": a colon follows them, or no game
 * opens so. At the start of a line they need the colon, or moves that are run together. */
static const char *after_label_squares(const char *line, const char *moves) {
    const char *at = moves;
    bool is_marked = moves_end(line) < moves;
    for (int count = 0; at && count < 2; count++, at = find_moves(at + 2)) {
        bool can_open = starts_with_opening(at)
                            ? !is_marked || !starts_run_of_moves(skip_separators(at + 2))
                            : AFTER_ANY(at, "e3", "f4", "c5", "d6") != NULL;
        if (at[2] != ':' && (can_open || !ends_word(at + 2)))
            break;
        is_marked |= at[2] == ':';
    }
    return at && starts_with_opening(at) && (is_marked || !ends_word(at + 2)) ? at : moves;
}

/* Where the moves of a line start: after a label, if one is set off from them. */
static const char *after_label(const Input *input, const char *line) {
    if (scan_moves_label(line))
        return scan_moves_label(line);
    const char *first = find_moves(line);
    const char *moves = first && !input->start ? after_label_squares(line, first) : first;
    if (!moves || moves == line || (moves == line + 2 && *line == '1'))
        return line;
    const char *number = moves - line > 3 ? moves - 2 - (moves[-1] == ' ') : line;
    if (number > line && after_prefix(number, "1.") && is_blank(number[-1]))
        return number;
    bool is_set_off = is_separator(moves[-1]) || strchr(":=/#>(", moves[-1]);
    bool is_all_pieces = moves == first && moves_end(line) >= moves;
    bool is_bullet = skip_blanks(line + character_length(line)) == moves && !is_alphanumeric(*line);
    return is_set_off && !is_all_pieces && (is_bullet || !may_be_first_move(input, line, moves))
               ? moves
               : line;
}

static void take_label(const char *line, const char *moves, outflank_record *record) {
    while (moves > line && (is_separator(moves[-1]) || moves[-1] == ':'))
        moves--;
    if (count_characters(span_between(line, moves)) > 1 && !scan_moves_label(line) &&
        !after_prefix(line, "position "))
        copy_name(record->name, sizeof record->name, span_between(line, moves));
}

static outflank_status play_from(const outflank_position *start, const char **text,
                                 outflank_record *record) {
    Replay replay = replay_begin(record, start);
    return play_transcript(&replay, text);
}

static bool is_legal_from(const outflank_position *start, const char *text) {
    return play_from(start, &text, &(outflank_record){0}) == OUTFLANK_OK;
}

static int count_moves(const outflank_record *record) {
    return outflank_empties(&record->start) - outflank_empties(&record->position);
}

/* For a line that could go on with the game above, and that the record has read as a new one. */
static outflank_status refuse_two_readings(uint64_t line_above, outflank_record *record) {
    char fault[OUTFLANK_ERROR_SIZE] = "";
    if (record->error[0])
        (void)snprintf(fault, sizeof fault, " in which %.*s", (int)strcspn(record->error, ";"),
                       record->error);
    return SYNTAX_ERROR(record,
                        "this line may continue the game of line %llu, or be a second game%s. For "
                        "one game, join the lines; give --format moves for a game on each line",
                        (unsigned long long)line_above, fault);
}

/* The lines of a game, joined in the input's room. */
typedef struct Lines {
    char *text;
    int count;
    size_t first_length;
    uint64_t second_line;
    Bits squares, last_squares;
    bool numbered;
    int last_number, moves_after_number;
} Lines;

/* Whether the line's numbers go on rising, with at most two moves to each. */
static bool follow_numbering(Lines *lines, const char *line) {
    int move;
    if (!(is_digit(*line) ? scan_piece(line, &move) : scan_move(line, &move)))
        return false;
    for (const char *next; (next = scan_piece(line, &move)); line = skip_separators(next)) {
        int number;
        if (is_digit(*line) && scan_whole(line, &number)) {
            if (number <= lines->last_number)
                return false;
            lines->last_number = number;
            lines->moves_after_number = 0;
        } else if (move != OUTFLANK_NO_MOVE &&
                   (!lines->last_number || ++lines->moves_after_number > 2)) {
            return false;
        }
    }
    return true;
}

/* The record has read the lines so far. A line that is a game by itself is not joined to them,
 * unless it is one more full line of a block. A damaged one is, so that it makes one error. */
static bool goes_on_in(const Input *input, const Lines *lines, const char *line,
                       const outflank_record *record) {
    Bits squares = squares_in(line);
    if (8 * count_bits(squares & lines->squares) > count_bits(squares) ||
        recognise_line(line) != OUTFLANK_FORMAT_MOVES || after_label(input, line) != line)
        return false;
    bool continues = !record->error[0] && is_legal_from(&record->position, line);
    int so_far = count_bits(lines->squares);
    if (is_legal_from(so_far == 1 ? &record->start : input->start, line))
        return continues && lines->count > 1 &&
               count_bits(squares) == count_bits(lines->last_squares);
    return continues || (squares && so_far >= TELLING_MOVES);
}

/* Adds the next line if it belongs to the game. */
static bool join_next_line(Input *input, Lines *lines, const outflank_record *record) {
    Source *source = &input->source;
    const char *whole = next_typed_line(source, false);
    if (!whole)
        return false;
    const char *line = whole + strspn(whole, "> \t");
    char *end = lines->text + strlen(lines->text);
    bool is_cut = end > lines->text && is_letter(end[-1]) && is_one_of(*line, "12345678") &&
                  !strchr(line, '.') && record->error[0];
    bool has_room =
        lines->count < 2 * OUTFLANK_MAX_PLIES && end - lines->text < OUTFLANK_MAX_LINE_BYTES;
    if (!has_room || !(lines->numbered ? follow_numbering(lines, line)
                                       : is_cut || goes_on_in(input, lines, line, record))) {
        source_unread(source, whole);
        return false;
    }
    if (lines->count++ == 1)
        lines->second_line = source->line_number;
    stpcpy(stpcpy(end, is_cut ? "" : "\n"), line);
    lines->squares |= lines->last_squares = squares_in(end - is_cut);
    return true;
}

/* Whether the game may go on in the next line. A live source's writer may be waiting for an answer,
 * unless it has begun a list with a number on each line. */
static bool may_go_on(const Input *input, const Lines *lines, const char *rest,
                      const outflank_record *record) {
    bool is_over = !record->error[0] && outflank_game_over(&record->position);
    if (input->source.is_live)
        return lines->numbered && !is_over && (lines->count > 1 || lines->last_number == 1);
    return lines->numbered ||
           (input->format == OUTFLANK_FORMAT_AUTO && !is_over && (record->error[0] || !*rest));
}

/* Takes a short game back to its first line, and makes the others the next record. */
static outflank_status split_lines(Input *input, Lines *lines, const char **rest,
                                   outflank_record *record) {
    const char *others = lines->text + lines->first_length + 1;
    input->postponed = (outflank_record){
        .size = record->size, .line = lines->second_line, .format = OUTFLANK_FORMAT_MOVES};
    play_from(input->start, &others, &input->postponed);
    refuse_two_readings(record->line, &input->postponed);
    lines->text[lines->first_length] = '\0';
    *rest = lines->text;
    return play_from(input->start, rest, record);
}

/* Plays the line, which is in `rest`, and any that continue it. */
static outflank_status read_lines(Input *input, const char **rest, outflank_record *record) {
    Lines lines = {input_room(input), .count = 1, .first_length = strlen(*rest)};
    if (!lines.text)
        return OUT_OF_MEMORY(record);
    memcpy(lines.text, *rest, lines.first_length + 1);
    lines.squares = lines.last_squares = squares_in(lines.text);
    lines.numbered = is_digit(*lines.text) && follow_numbering(&lines, lines.text);
    outflank_status status;
    do {
        *rest = lines.text;
        status = play_from(input->start, rest, record);
        if (status == OUTFLANK_OK && lines.numbered && **rest) {
            status = take_rest(input, *rest, record);
            lines.text[*rest - lines.text] = '\0';
        }
    } while (may_go_on(input, &lines, *rest, record) && join_next_line(input, &lines, record));
    bool is_list = lines.count > 2 && count_moves(record) == lines.count; /* a move a line */
    bool is_short =
        count_moves(record) < FEWEST_WRAPPED_MOVES && !outflank_game_over(&record->position);
    if (status == OUTFLANK_OK && is_short && !is_list && !lines.numbered && lines.count > 1 &&
        lines.text[lines.first_length] == '\n')
        return split_lines(input, &lines, rest, record);
    return status;
}

/* "f5d6c3 d3" may be a game and its best move, as in a table with no header. */
static bool ends_in_lone_move(const char *line) {
    int square;
    const char *last = skip_separators(word_end(line));
    return word_end(line) - line >= 6 && find_moves(line) == line && scan_square(last, &square) &&
           ends_word(last + 2) && !squares_in(last + 2);
}

/* Judges a line that legally continues the game above, and that the record has read by itself. */
static outflank_status check_continuation(Input *input, OpenGame whole, outflank_status status,
                                          outflank_record *record) {
    bool is_named = input->format != OUTFLANK_FORMAT_AUTO;
    bool is_long = whole.moves >= FEWEST_WRAPPED_MOVES;
    if (status == OUTFLANK_ERROR_MEMORY || (status == OUTFLANK_OK && (is_named || !is_long)))
        return status;
    input->open_game = whole; /* a third line may follow */
    if (status == OUTFLANK_OK || !is_long || !(is_named || input->source.is_live))
        return is_named ? status : refuse_two_readings(whole.line, record);
    return SYNTAX_ERROR(record,
                        "this line continues the game of line %llu, which was taken as it stood: "
                        "%s has a game on each line. Join the lines, or read them from a file in "
                        "no named format",
                        (unsigned long long)whole.line, is_named ? "the named format" : "a pipe");
}

outflank_status read_transcript(Input *input, const char **text, outflank_record *record) {
    OpenGame above = input->open_game;
    input->open_game.moves = 0;
    int value;
    if (scan_listed_move(*text, &value, &value))
        return read_listing(input, text, record);
    const char *line = skip_separators(*text);
    *text = after_label(input, line);
    take_label(line, *text, record);
    if (!**text && !(*text = next_typed_line(&input->source, false)))
        return SYNTAX_ERROR(record, "the transcript has no moves");
    if (input->format == OUTFLANK_FORMAT_AUTO && ends_in_lone_move(*text))
        return SYNTAX_ERROR(record,
                            "the last move stands apart, so it may be played or be a remark such "
                            "as the best move: put a %% before a remark; give --format moves to "
                            "have it played");
    bool continues =
        above.moves && *text == line && play_from(&above.position, &line, record) == OUTFLANK_OK;
    OpenGame whole = {above.moves + count_moves(record), above.line, record->position};
    outflank_status status = read_lines(input, text, record);
    if (continues)
        status = check_continuation(input, whole, status, record);
    if (status == OUTFLANK_OK && !**text && !outflank_game_over(&record->position))
        input->open_game = (OpenGame){count_moves(record), record->line, record->position};
    input->remarks = CAPTIONS;
    read_sensei_tags(input, record);
    return status;
}

outflank_status read_numbers(Input *input, const char **text, outflank_record *record) {
    Replay replay = replay_begin(record, input->start);
    return play_numbers(&replay, input->format, text);
}
