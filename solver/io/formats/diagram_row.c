#include "io/formats/diagram_row.h"

static const char cell_delimiters[] = "|,;\t";

/* Brackets mark the last move. */
static const char *skip_padding(const char *text) {
    while (is_separator(*text) || (*text && strchr("[]()<>", *text)))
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

/* The characters of a line up to any margin, which starts with a long word. */
typedef struct Cells {
    int count;
    int signs;   /* but not small letters in a word, as in "box" */
    int discs;   /* of those */
    int foreign; /* letters that may be look-alikes */
    int words;
} Cells;

static Cells count_cells(const char *at) {
    Cells cells = {0};
    for (; *at && cells.count < 8; at = skip_padding(at), cells.words++)
        for (const char *word = at, *end = word_end(at); at < end; at += character_length(at)) {
            Sign sign;
            bool in_word = is_letter(*at) && !is_upper(*at) && end - word > 1;
            bool known = scan_sign(at, &sign) && !in_word;
            cells.count++;
            cells.signs += known;
            cells.discs += known && sign != SIGN_EMPTY && !is_digit(*at);
            cells.foreign += !known && (character_length(at) == 2 || *at == '@' ||
                                        (*at & 0x80 && end == word + character_length(word)));
        }
    cells.count += strspn(at, "XO*-.") > 1 ? 8 : 0;
    return cells;
}

bool resembles_row(const char *line) {
    Row row;
    if (scan_row(line, &row))
        return true;
    const char *at = skip_padding(line);
    bool labelled = is_digit(*at) && !is_digit(at[1]);
    at = skip_padding(at + labelled);
    Cells cells = count_cells(at);
    if (cells.count < 7 || cells.count > 10 || strlen(at) > 64)
        return false;
    if (cells.words >= 5)
        return cells.signs + cells.foreign + 2 >= cells.count;
    if (cells.foreign > 1 && count_kinds(span_between(at, word_end(at))) > 3)
        return false;
    return cells.words == 1 && cells.signs + cells.foreign + 1 >= cells.count &&
           (labelled || cells.discs + cells.foreign > 0);
}

bool is_blank_row(const char *line) {
    size_t length =
        *line && strchr(cell_delimiters + 1, *line) ? strspn(line, (char[]){*line, 0}) : 0;
    return length >= 7 && !line[length];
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
