/* A board drawn in eight rows, with the side to move above, beside or below it. */
#include <string.h>

#include "formats/diagram_row.h"
#include "formats/parsers.h"

typedef struct Diagram {
    int rows;
    int side;
    unsigned filled; /* a bit for each row of the board */
    Bits discs[DISC_ONE + 1];
} Diagram;

static void add_row(Diagram *diagram, const Row *row) {
    int place = row->number ? row->number - 1 : diagram->rows;
    diagram->rows++;
    diagram->filled |= 1U << place;
    for (int disc = 0; disc <= DISC_ONE; disc++)
        diagram->discs[disc] |= row->discs[disc] << 8 * place;
    if (row->side != ANY_SIDE)
        diagram->side = row->side;
}

static const char *next_line(Source *source, bool patient) {
    const char *line = source_next_content(source, patient);
    while (line && is_diagram_trim(line))
        line = source_next_content(source, patient);
    return line;
}

/* A line that is not a row ends the diagram, unless it is too short to be another record. */
static bool is_damaged_row(const char *line) {
    int side;
    outflank_format format = recognise_line(line);
    return !is_side_line(line, &side) &&
           (format == OUTFLANK_FORMAT_AUTO || (format == OUTFLANK_FORMAT_OBF && strlen(line) < 64));
}

static outflank_status read_rows(Source *source, const char *line, Diagram *diagram,
                                 outflank_record *record) {
    outflank_status status = OUTFLANK_OK;
    /* One row alone may be a short position line, whose writer waits for an answer. */
    for (; line; line = next_line(source, diagram->rows > 1)) {
        Row row;
        if (scan_row(line, &row)) {
            add_row(diagram, &row);
        } else if (diagram->rows > 0 && is_damaged_row(line)) {
            diagram->rows++;
            if (status == OUTFLANK_OK)
                status = SYNTAX_ERROR(record, "row %d of the diagram, '%s', is not 8 of X, O and -",
                                      diagram->rows, excerpt_of(span_of(line)).text);
        } else {
            source_unread(source, line);
            break;
        }
        if (diagram->rows == 8)
            break;
    }
    if (status != OUTFLANK_OK || diagram->rows == 8)
        return status;
    if (diagram->rows == 0)
        return SYNTAX_ERROR(record, "a side to move is given, but no board");
    return SYNTAX_ERROR(record, "the board has %d squares; it needs 64, in one line or 8 rows",
                        8 * diagram->rows);
}

static outflank_status finish(const Diagram *diagram, outflank_record *record) {
    const Bits *discs = diagram->discs;
    if (diagram->filled != 0xff)
        return SYNTAX_ERROR(record, "the diagram has two rows with the same number");
    if (discs[DISC_ZERO] && (discs[DISC_WHITE] || !discs[DISC_BLACK]))
        return SYNTAX_ERROR(record, "the digit 0 is ambiguous; write X for black and O for white");
    if (diagram->side == ANY_SIDE)
        return SYNTAX_ERROR(record, "the side to move is missing; add 'Black to move' or 'White "
                                    "to move' under the diagram");
    record->position = record->start =
        (outflank_position){discs[DISC_BLACK], discs[DISC_WHITE] | discs[DISC_ZERO], diagram->side};
    return OUTFLANK_OK;
}

outflank_status read_diagram(Input *input, const char *line, outflank_record *record) {
    Source *source = &input->source;
    Diagram diagram = {.side = ANY_SIDE};
    if (!starts_diagram(line)) {
        if (!is_side_line(line, &diagram.side))
            return SYNTAX_ERROR(record, "'%s' is not a row of a diagram",
                                excerpt_of(span_of(line)).text);
        int side;
        line = next_line(source, false);
        if (line && !starts_diagram(line) && !is_damaged_row(line) && !is_side_line(line, &side)) {
            source_unread(source, line);
            return OUTFLANK_END; /* it was a title over another kind of record */
        }
    }
    outflank_status status = read_rows(source, line, &diagram, record);
    if (diagram.side == ANY_SIDE && diagram.rows > 1 && (line = next_line(source, false)))
        if (find_board(line) || !is_side_line(line, &diagram.side))
            source_unread(source, line);
    return status == OUTFLANK_OK ? finish(&diagram, record) : status;
}
