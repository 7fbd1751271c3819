/* A board drawn in eight rows, with the side to move above, beside or below it. With numbers on its
 * squares it is a score sheet. */
#include "io/formats/parsers.h"

#define SIDE_ADVICE \
    "add 'Black to move' or 'White to move' under the diagram; give --side for all boards"

typedef struct Diagram {
    Row rows[8];
    int count;
    int side;
    ColumnOrder order;
    bool ends_blank, has_two_sides;
    uint64_t last_line; /* of the rows, or of the frame under them */
} Diagram;

/* Passes over the frame, and over column letters, which it notes. */
static const char *next_line(Input *input, Diagram *diagram) {
    Source *source = &input->source;
    const char *line;
    while ((line = next_typed_line(source, true))) {
        bool adjoins = diagram->count == 0 || source->line_number == diagram->last_line + 1;
        ColumnOrder order = column_order(line);
        if (order == NO_LETTERS && !is_frame(line))
            break;
        if (order != NO_LETTERS && !adjoins)
            break;
        diagram->last_line += adjoins;
        if (order != NO_LETTERS)
            input->last_letters = order; /* they may head the next diagram too */
        if (diagram->order == NO_LETTERS)
            diagram->order = order;
    }
    return line;
}

/* A line that is not a row ends the diagram, unless it is too short to be another record. */
static bool is_damaged_row(const char *line) {
    int side;
    if (resembles_row(line))
        return true;
    if (is_side_line(line, &side) || column_order(line) != NO_LETTERS)
        return false;
    outflank_format format = recognise_line(line);
    return format == OUTFLANK_FORMAT_AUTO || format == OUTFLANK_FORMAT_DIAGRAM ||
           format == OUTFLANK_FORMAT_INDEXES ||
           (format == OUTFLANK_FORMAT_OBF && strlen(line) < 64);
}

static outflank_status refuse_row(const char *line, int number, outflank_record *record) {
    if (strpbrk(line, "01") && !line[strspn(line, "-012 \t,;|[]")])
        return SYNTAX_ERROR(record, DIGITS_ARE_AMBIGUOUS);
    return SYNTAX_ERROR(record, "row %d of the diagram, '%s', is not 8 of X, O and -", number,
                        EXCERPT(line));
}

static outflank_status read_rows(Input *input, const char *line, Diagram *diagram,
                                 outflank_record *record) {
    outflank_status status = OUTFLANK_OK;
    while (line) {
        Row *row = &diagram->rows[diagram->count];
        bool blank = is_blank_row(line);
        if (scan_row(blank ? "--------" : line, row)) {
            diagram->has_two_sides |= row->side == !diagram->side && diagram->side != ANY_SIDE;
            diagram->side = row->side != ANY_SIDE ? row->side : diagram->side;
        } else if (diagram->count > 0 ? is_damaged_row(line) : resembles_row(line)) {
            status = status == OUTFLANK_OK ? refuse_row(line, diagram->count + 1, record) : status;
        } else {
            source_unread(&input->source, line);
            break;
        }
        diagram->ends_blank = blank;
        diagram->last_line = input->source.line_number;
        input->last_letters = NO_LETTERS;
        if (++diagram->count == 8)
            break;
        line = next_line(input, diagram);
    }
    return status;
}

/* A spreadsheet's empty rows look like those of its board. */
static outflank_status add_blank_rows_above(Diagram *diagram, int blank_rows,
                                            outflank_record *record) {
    if (blank_rows == 0 || diagram->rows[0].number || (diagram->count == 8 && !diagram->ends_blank))
        return OUTFLANK_OK;
    if (diagram->count + blank_rows > 8)
        return SYNTAX_ERROR(record, "it is not clear which of the blank rows belong to the board; "
                                    "write - for the empty squares");
    memmove(diagram->rows + blank_rows, diagram->rows, diagram->count * sizeof(Row));
    diagram->count += blank_rows;
    while (blank_rows > 0)
        scan_row("--------", &diagram->rows[--blank_rows]);
    return OUTFLANK_OK;
}

/* Column letters and the side to move may come last, among remarks such as the counts. */
static void read_below(Input *input, Diagram *diagram) {
    bool complete = diagram->side != ANY_SIDE && diagram->order != NO_LETTERS;
    while (!complete) {
        const char *line = next_line(input, diagram);
        if (!line)
            return;
        complete = diagram->side == ANY_SIDE && gives_only_side(line, &diagram->side);
        if (complete || is_caption(line) || is_blank_row(line))
            continue;
        bool is_damaged_side = diagram->side == ANY_SIDE && input->side == ANY_SIDE &&
                               recognise_line(line) == OUTFLANK_FORMAT_AUTO;
        if (!is_damaged_side) {
            source_unread(&input->source, line);
            return;
        }
        note_unread(input, "lines", span_of(line));
    }
}

/* `numbers` gives the move played on each square, or 0. A sheet that starts from the four centre
 * discs, or leaves them out, has the usual start. */
static outflank_status play_score_sheet(const Input *input, Squares squares, const uint8_t *numbers,
                                        int side, outflank_record *record) {
    int square_of[65];
    Bits written = 0;
    for (int square = 0; square < 64; square++) {
        int number = numbers[square];
        if (number && written & bit(number - 1))
            return number <= 2 ? SYNTAX_ERROR(record, DIGITS_ARE_AMBIGUOUS)
                               : SYNTAX_ERROR(record, "the score sheet has move %d twice", number);
        written |= number ? bit(number - 1) : 0;
        square_of[number] = square;
    }
    squares.by_sign[SIGN_EMPTY] |= squares.by_sign[SIGN_ZERO]; /* a square that was not played */
    squares.by_sign[SIGN_ZERO] = 0;
    int discs = count_bits(~squares.by_sign[SIGN_EMPTY]);
    int first = first_bit(written) + 1;
    if (count_bits(written) == 1 && discs > 4)
        return SYNTAX_ERROR(record, "stray number %d on %s; discs are X and O, and empty is -",
                            first, outflank_move_name(square_of[first]));
    outflank_status status =
        settle_squares(&squares, discs > 4 ? side : OUTFLANK_BLACK, SIDE_ADVICE, record);
    if (status != OUTFLANK_OK)
        return status;
    Replay replay = replay_begin(record, discs > 0 ? &record->start : input->start);
    record->format = OUTFLANK_FORMAT_MOVES;
    for (int number = discs > 4 ? first : 1; status == OUTFLANK_OK && written; number++)
        status = take_bit(&written) + 1 == number
                     ? replay_move(&replay, square_of[number], ANY_SIDE)
                     : SYNTAX_ERROR(record, "the score sheet lacks move %d", number);
    return status;
}

static outflank_status finish(const Input *input, const Diagram *diagram, outflank_record *record) {
    Squares squares = {0};
    uint8_t numbers[64] = {0};
    bool is_sheet = false;
    unsigned filled = 0;
    for (int i = 0; i < 8; i++) {
        const Row *row = &diagram->rows[i];
        int place = row->number ? row->number - 1 : i;
        filled |= 1U << place;
        for (int column = 0; column < 8; column++) {
            int square = 8 * place + (diagram->order == H_TO_A ? 7 - column : column);
            squares.by_sign[row->signs[column]] |= bit(square);
            is_sheet |= (numbers[square] = row->moves[column]) != 0;
        }
    }
    if (filled != 0xff)
        return SYNTAX_ERROR(record, "the diagram has two rows with the same number");
    if (diagram->has_two_sides)
        return SYNTAX_ERROR(record, "the diagram has both black and white to move");
    int side = diagram->side != ANY_SIDE ? diagram->side : input->side;
    return is_sheet ? play_score_sheet(input, squares, numbers, side, record)
                    : settle_squares(&squares, side, SIDE_ADVICE, record);
}

outflank_status read_diagram(Input *input, const char **text, outflank_record *record) {
    const char *line = *text;
    *text = "";
    Diagram diagram = {.side = input->side_above, .order = column_order(line)};
    if (diagram.order != NO_LETTERS || is_frame(line)) {
        line = next_line(input, &diagram);
        if (!line || !(resembles_row(line) || is_blank_row(line))) {
            if (line)
                source_unread(&input->source, line);
            return diagram.order == H_TO_A
                       ? SYNTAX_ERROR(record, "the letters h to a must touch the rows of a board")
                       : OUTFLANK_END;
        }
    } else if (!resembles_row(line)) {
        return SYNTAX_ERROR(record, "'%s' is not a row of a diagram", EXCERPT(line));
    }
    int blank_rows = diagram.order == NO_LETTERS ? input->blank_rows_above : 0;
    if (diagram.order == NO_LETTERS)
        diagram.order = input->last_letters;
    outflank_status status = read_rows(input, line, &diagram, record);
    if (diagram.count > 1)
        read_below(input, &diagram);
    input->remarks = CAPTIONS;
    if (status == OUTFLANK_OK)
        status = add_blank_rows_above(&diagram, blank_rows, record);
    if (status != OUTFLANK_OK || diagram.count == 8)
        return status == OUTFLANK_OK ? finish(input, &diagram, record) : status;
    if (diagram.count == 1 && diagram.rows[0].moves[1] && diagram.rows[0].moves[2])
        return play_numbers(&(Replay){.record = record}, OUTFLANK_FORMAT_AUTO, text);
    return SYNTAX_ERROR(record, "the board has %d squares; it needs 64, in one line or 8 rows",
                        8 * diagram.count);
}
