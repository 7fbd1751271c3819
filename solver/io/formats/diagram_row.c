#include "io/formats/diagram_row.h"

static const char cell_delimiters[] = "|,;\t";

/* Brackets mark the last move. */
static const char *skip_padding(const char *text) {
    while (is_separator(*text) || is_one_of(*text, "[]()<>"))
        text++;
    return text;
}

/* A sign, or where the cells are set apart a move's number. */
static const char *scan_cell(const char *text, bool apart, Row *row, int column) {
    int number = 0;
    const char *end = apart && is_digit(*text) ? scan_whole(text, &number) : NULL;
    if (!end || number == 0 || number > 64)
        return scan_sign(text, &row->signs[column]);
    row->signs[column] = SIGN_EMPTY;
    row->moves[column] = (uint8_t)number;
    return end;
}

/* Between delimiters an empty square may be left blank. */
static const char *scan_delimited_cells(const char *text, char delimiter, Row *row) {
    for (int column = 0; column < 8; column++) {
        if (column > 0 && *text++ != delimiter)
            return NULL;
        text += strspn(text, " \"'");
        row->signs[column] = SIGN_EMPTY;
        if (*text != delimiter && (*text || delimiter == '|') &&
            !(text = scan_cell(text, true, row, column)))
            return NULL;
        text += strspn(text, " \"");
    }
    return !*text || *text == delimiter ? text : NULL;
}

static const char *scan_cells(const char *text, bool apart, Row *row) {
    for (int column = 0; text && column < 8; column++) {
        const char *cell = skip_padding(text);
        text = apart && column > 0 && cell == text ? NULL : scan_cell(cell, apart, row, column);
    }
    return text && (!*text || *text == '%' || skip_padding(text) != text) ? text : NULL;
}

/* Text may stand beside a row, but not a ninth square. */
static bool read_margin(const char *text, bool run_together, Row *row) {
    text = skip_padding(text);
    if (*text >= '1' && *text <= '8' && ends_word(text + 1)) {
        int number = *text - '0';
        bool fits = !row->number || row->number == number;
        row->number = number;
        is_side_line(text + 1, &row->side);
        return fits;
    }
    if (find_side_phrase(text, &row->side) || (run_together && is_side_line(text, &row->side)))
        return true;
    bool has_moves = memcmp(row->moves, (uint8_t[8]){0}, sizeof row->moves) != 0;
    if (has_moves && is_digit(*text))
        return false;
    if (*text == '#' && is_blank(text[1]) && is_letter(text[2]) && is_letter(text[3]))
        return true;
    Sign sign;
    const char *end = text;
    for (const char *next; (next = scan_sign(end, &sign));)
        end = next;
    return end == text || !ends_word(end);
}

static bool scan_row_from(const char *text, int number, Row *row) {
    const Row blank = {.number = number, .side = ANY_SIDE};
    const char *delimiter = strpbrk(text, cell_delimiters);
    if (delimiter) {
        bool opened = delimiter == text + strspn(text, " \"") && (number || *delimiter == '|');
        *row = blank;
        const char *end = scan_delimited_cells(opened ? delimiter + 1 : text, *delimiter, row);
        if (end && read_margin(end, false, row))
            return true;
    }
    for (int apart = 1; apart >= 0; apart--) {
        *row = blank;
        const char *end = scan_cells(text, apart, row);
        for (int column = 0; end && column < 8; column++)
            end = row->signs[column] == SIGN_ONE ? NULL : end;
        if (end && read_margin(end, end - skip_blanks(text) == 8, row))
            return true;
    }
    return false;
}

bool scan_row(const char *line, Row *row) {
    const char *label = line + strspn(line, " |\"");
    bool numbered = *label >= '1' && *label <= '8' && !is_digit(label[1]);
    if (numbered && scan_row_from(label + 1 + (label[1] == ':'), *label - '0', row))
        return true;
    if (!*skip_separators(line) && !strchr(line, '|'))
        return false;
    if (!scan_row_from(line, 0, row))
        return false;
    /* Or a numbered row that lacks a square would pass for a score sheet's, with one move. */
    return !numbered || memcmp(row->moves + 1, (uint8_t[7]){0}, 7) != 0;
}

/* Counts the line's first eight characters or so, up to the end of a word. */
bool resembles_row(const char *line) {
    Row row;
    if (scan_row(line, &row))
        return true;
    const char *at = skip_padding(line);
    bool labelled = is_digit(*at) && !is_digit(at[1]);
    at = skip_padding(at + labelled);
    int count = 0;
    int others = 0; /* that are neither signs nor foreign letters, which may be look-alikes */
    int words = 0;
    bool has_disc = labelled;
    for (; *at && count < 8; at = skip_padding(at), words++)
        for (const char *word = at, *end = word_end(at); at < end; at += character_length(at)) {
            Sign sign;
            bool in_prose = *at >= 'a' && *at <= 'z' && end - word > 1;
            bool is_sign = scan_sign(at, &sign) && !in_prose;
            bool is_foreign = *at == '@' || (*at & 0x80 && end == word + character_length(word)) ||
                              AFTER_ANY(at, u8"\u0425", u8"\u041e", u8"\u0445", u8"\u043e");
            count++;
            others += !is_sign && !is_foreign;
            has_disc |= is_foreign || (is_sign && sign != SIGN_EMPTY && !is_digit(*at));
        }
    if (count < 7 || count > 10 || strspn(at, "XO*-.") > 1 || strlen(line) > 64)
        return false;
    return words >= 5 ? others <= 2 : words == 1 && others <= 1 && has_disc;
}

bool is_row_of_hashes(const char *line) {
    Row row;
    return *line == '#' && strspn(line, "#Oo-.+ \t,|") >= 8 && scan_row(line, &row);
}

bool is_blank_row(const char *line) {
    size_t length =
        *line && strchr(cell_delimiters + 1, *line) ? strspn(line, (char[]){*line, 0}) : 0;
    return length >= 7 && !line[length];
}

bool is_bare_row(const char *line) {
    Row row;
    return is_blank_row(line) || (*skip_blanks(line) == '|' && scan_row(line, &row));
}

static bool has_letters(const char *line, const char *letters) {
    for (; *letters; letters++) {
        line = skip_separators(line);
        if (to_lower(*line++) != *letters)
            return false;
    }
    return ends_word(line);
}

ColumnOrder column_order(const char *line) {
    if (has_letters(line, "abcdefgh"))
        return A_TO_H;
    return has_letters(line, "hgfedcba") ? H_TO_A : NO_LETTERS;
}

bool is_frame(const char *line) {
    line = skip_blanks(line);
    if (*line == '+')
        return line[1] == '-' && !line[strspn(line, "+- \t")];
    if (*line != '|' || line[strspn(line, "|-: ")] || !strchr(line, '-'))
        return false;
    Row row; /* Markdown's rule, unless it is a row of eight empty squares */
    return !scan_row(line, &row);
}
