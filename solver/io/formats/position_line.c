/* Lines that hold a board: OBF and its relatives, and FFO .pos. */
#include "io/formats/notation.h"
#include "io/formats/parsers.h"

/* After a board alone on its line: the side to move, and then a title. */
static void read_pos_lines(Input *input, BoardText *board, outflank_record *record) {
    Source *source = &input->source;
    board->end = "";
    const char *line = next_typed_line(source, input->side == ANY_SIDE ? BRIEFLY : NOT_AT_ALL);
    if (!line)
        return;
    int side;
    if (recognise_line(line) == OUTFLANK_FORMAT_OBF || !scan_side(skip_separators(line), &side)) {
        source_unread(source, line);
        return;
    }
    board->side = side;
    record->format = OUTFLANK_FORMAT_POS;
    input->remarks = POS_REMARKS;

    line = next_typed_line(source, BRIEFLY);
    if (line && (find_board(line) || find_moves(line)))
        source_unread(source, line);
    else if (line)
        record_take_name(record, line);
}

/* The side that the text before a board gives, as its last field or in a phrase; or ANY_SIDE. */
static int side_in_label(const char *label) {
    int side = ANY_SIDE;
    if (find_side_phrase(label, &side))
        return side;
    const char *last = label + strlen(label);
    while (last > label && !strchr(",;\t|\"", last[-1]))
        last--;
    const char *end = scan_colour(skip_blanks(last), &side);
    return end && !end[*end == ':'] ? side : ANY_SIDE;
}

/* Keeps the text before a board as the name, without what only guards or announces the board. */
static void take_label(const char *line, const char *board, outflank_record *record) {
    if (line == board)
        return;
    while (board > line && (is_separator(board[-1]) || is_guard(board[-1])))
        board--;
    Span label = span_between(line, board);
    if (!span_is(label, "[8") && !span_is(label, "bo[8") && !span_is(label, "position fen"))
        copy_name(record->name, sizeof record->name, label);
}

outflank_status read_position_line(Input *input, const char *line, outflank_record *record) {
    line = skip_separators(line);
    const char *first = find_board(line);
    if (!first)
        first = line;
    BoardText board;
    outflank_status status = parse_board(first, &board, record);
    if (status != OUTFLANK_OK)
        return status;
    take_label(line, first, record);
    bool in_columns = memchr(first, ';', board.end - first);
    bool is_described = record->name[0] && in_columns; /* ID;BOARD;SIDE;TEXT */

    int labelled = record->name[0] ? side_in_label(record->name) : ANY_SIDE;
    if (labelled != ANY_SIDE && board.side == ANY_SIDE)
        record->name[0] = '\0';
    else if (labelled != ANY_SIDE && labelled != board.side && !is_described)
        return SYNTAX_ERROR(record, "%s is to move by the text before the board, and %s after it",
                            side_name(labelled), side_name(board.side));
    int side = labelled != ANY_SIDE ? labelled : input->side_above;
    if (board.side == ANY_SIDE && side == ANY_SIDE && ends_word(skip_separators(board.end)))
        read_pos_lines(input, &board, record);
    status = settle_board(&board, side != ANY_SIDE ? side : input->side, record);
    if (status != OUTFLANK_OK || (is_described && !looks_like_answer(skip_separators(board.end))))
        return status;
    return parse_after_side(board.end, in_columns, record);
}
