#include "formats/diagram_row.h"

#include <string.h>

#include "formats/replay.h"

/* Brackets mark the last move. */
static const char *skip_padding(const char *text) {
    while (is_separator(*text) || (*text && strchr("[]()<>", *text)))
        text++;
    return text;
}

/* Between bars an empty square may be left blank. */
static const char *scan_barred_cells(const char *text, Row *row) {
    for (int column = 0; column < 8; column++) {
        if (*text != '|')
            return NULL;
        text = skip_blanks(text + 1);
        Disc disc = DISC_NONE;
        if (*text != '|' && !(text = scan_disc(text, &disc)))
            return NULL;
        row->discs[disc] |= bit(column);
        text = skip_blanks(text);
    }
    return *text == '|' ? text + 1 : NULL;
}

static const char *scan_cells(const char *text, Row *row) {
    memset(row->discs, 0, sizeof row->discs);
    for (int column = 0; text && column < 8; column++) {
        Disc disc;
        text = scan_disc(skip_padding(text), &disc);
        if (text)
            row->discs[disc] |= bit(column);
    }
    return text && (ends_word(text) || skip_padding(text) != text) ? text : NULL;
}

bool is_side_line(const char *line, int *side) {
    int found;
    const char *end = scan_side(skip_separators(line), &found);
    if (!end || !ends_word(skip_separators(end)))
        return find_side_phrase(line, side);
    *side = found;
    return true;
}

/* Text may stand beside a row, but not a ninth square. */
static bool read_margin(const char *text, bool run_together, Row *row) {
    text = skip_padding(text);
    if (row->number && *text == '0' + row->number && ends_word(text + 1)) {
        is_side_line(text + 1, &row->side);
        return true;
    }
    if (find_side_phrase(text, &row->side) || (run_together && is_side_line(text, &row->side)))
        return true;
    Disc disc;
    const char *end = text;
    for (const char *next; (next = scan_disc(end, &disc));)
        end = next;
    return end == text || !ends_word(end);
}

bool scan_row(const char *line, Row *row) {
    *row = (Row){.side = ANY_SIDE};
    line = skip_blanks(line);
    if (*line >= '1' && *line <= '8') {
        row->number = *line - '0';
        line = skip_blanks(line + 1 + (line[1] == ':'));
    }
    const char *end = scan_barred_cells(line, row);
    if (!end)
        end = scan_cells(line, row);
    return end && !row->discs[DISC_ONE] && read_margin(end, end - line == 8, row);
}

bool is_diagram_trim(const char *line) {
    line = skip_blanks(line);
    if (*line == '+')
        return line[1] == '-' && !line[strspn(line, "+- \t")];
    for (int column = 'a'; column <= 'h'; column++) {
        line = skip_separators(line);
        if (to_lower(*line++) != column)
            return false;
    }
    return ends_word(line);
}

bool starts_diagram(const char *line) {
    Row row;
    return scan_row(line, &row);
}
