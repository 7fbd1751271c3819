/* Lines that hold a position: OBF and its relatives, FFO .pos, FEN and bitboards. */
#include "io/formats/parsers.h"

/* The third line of a .pos file may name a side or a square, as in "Black to play and win". */
static bool may_be_title(const char *line) {
    int side;
    outflank_format format = recognise_line(line);
    return format == OUTFLANK_FORMAT_AUTO || gives_only_side(line, &side) ||
           (format == OUTFLANK_FORMAT_MOVES && !find_moves(line) && *moves_end(line));
}

/* Under a board that is alone on its line: the side to move, and then a title. Returns the side. */
static int read_pos_lines(Input *input, const char **rest, outflank_record *record) {
    Source *source = &input->source;
    *rest = "";
    if (source->is_live && input->side != ANY_SIDE && input->format == OUTFLANK_FORMAT_AUTO) {
        input->remarks = LATE_SIDE;
        return ANY_SIDE;
    }
    const char *line = next_typed_line(source, false);
    int side;
    if (!line || !gives_only_side(line, &side)) {
        if (line)
            source_unread(source, line);
        return ANY_SIDE;
    }
    record->format = OUTFLANK_FORMAT_POS;
    input->remarks = FREE_TEXT;
    line = next_typed_line(source, false);
    if (line && !may_be_title(line))
        source_unread(source, line);
    else if (line)
        copy_name(record->name, sizeof record->name, span_of(line));
    return side;
}

/* Keeps the text before a board as the name, without what only guards or announces the board.
 * Returns the side that it gives, as its last field or in a phrase; or ANY_SIDE. */
static int take_label(const char *line, const char *board, outflank_record *record) {
    while (board > line && (is_separator(board[-1]) || is_guard(board[-1])))
        board--;
    Span label = span_between(line, board);
    if (board == line || span_is_among(label, "[8 bo[8 ") || span_is(label, "position fen"))
        return ANY_SIDE;
    copy_name(record->name, sizeof record->name, label);
    int side;
    const char *phrase = find_side_phrase(line, &side);
    if (phrase && phrase < board)
        return side;
    const char *last = board;
    while (last > line && !strchr(",;\t|\"", last[-1]))
        last--;
    const char *end = scan_colour(skip_blanks(last), &side);
    return end && end + (*end == ':') == board ? side : ANY_SIDE;
}

/* The last field of ID;BOARD;SIDE;TEXT; is a comment, unless it is moves or their scores. */
static bool is_description(const char *text) {
    text = skip_separators(text);
    return !looks_like_answer(text) && *moves_end(text);
}

outflank_status read_position_line(Input *input, const char **text, outflank_record *record) {
    const char *line = skip_separators(*text);
    const char *board = find_board(line);
    *text = board = board ? board : line;
    Squares squares;
    int side;
    if (parse_board(text, &squares, &side, record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_SYNTAX;
    bool in_columns = memchr(board, ';', *text - board);
    int labelled = take_label(line, board, record);
    bool is_described = record->name[0] && in_columns && side != ANY_SIDE;
    if (labelled != ANY_SIDE && side == ANY_SIDE)
        record->name[0] = '\0';
    else if (labelled != ANY_SIDE && labelled != side && !is_described)
        return SYNTAX_ERROR(record, "%s is to move by the text before the board, and %s after it",
                            side_name(labelled), side_name(side));
    if (side == ANY_SIDE && labelled == ANY_SIDE && input->side_above == ANY_SIDE &&
        ends_word(skip_separators(*text)) &&
        (input->format == OUTFLANK_FORMAT_AUTO || input->format == OUTFLANK_FORMAT_POS)) {
        take_rest(input, *text, record);
        side = read_pos_lines(input, text, record);
    }
    outflank_status status = settle_board(
        &squares, side, labelled != ANY_SIDE ? labelled : default_side(input), *text, record);
    if (is_described && is_description(*text))
        *text = "";
    return status == OUTFLANK_OK ? parse_after_side(text, in_columns, record) : status;
}

outflank_status read_fen(Input *input, const char **text, outflank_record *record) {
    *text = find_fen(*text) ? find_fen(*text) : skip_separators(*text);
    outflank_status status = parse_fen(text, default_side(input), record);
    return status == OUTFLANK_OK ? parse_after_side(text, true, record) : status;
}

outflank_status read_hex(Input *input, const char **text, outflank_record *record) {
    outflank_status status = parse_hex(text, input->format, default_side(input), record);
    return status == OUTFLANK_OK ? parse_after_side(text, true, record) : status;
}
