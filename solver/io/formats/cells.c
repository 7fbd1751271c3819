#include "io/formats/cells.h"

#include <csv.h>

typedef struct Splitting {
    Cells *cells;
    char *room;
    int seen;
    bool drops_empty, ended;
} Splitting;

static void add_cell(void *text, size_t length, void *context) {
    Splitting *splitting = context;
    if (length == 0 && splitting->drops_empty)
        return;
    if (splitting->seen < MOST_CELLS)
        splitting->cells->texts[splitting->seen++] = splitting->room;
    else
        splitting->room[-1] = ' ';
    if (length > 0) {
        memcpy(splitting->room, text, length);
        splitting->cells->count = splitting->seen;
    }
    splitting->room[length] = '\0';
    splitting->room += length + 1;
}

static void end_row(int ending, void *splitting) {
    (void)ending;
    ((Splitting *)splitting)->ended = true;
}

/* A quote that is never closed must not swallow the rows after it. */
static bool is_row_of_its_own(const char *line, char delimiter) {
    size_t quotes = 0;
    for (const char *at = line; *at; at++)
        quotes += *at == '"';
    return quotes % 2 == 0 && strchr(line, delimiter) &&
           recognise_line(line) != OUTFLANK_FORMAT_AUTO;
}

static const char *next_line_of_cell(Source *source, char delimiter, size_t bytes) {
    const char *line = source_has_line(source, BRIEFLY) ? source_line(source) : NULL;
    if (line &&
        (source->cut || bytes > OUTFLANK_MAX_LINE_BYTES || is_row_of_its_own(line, delimiter))) {
        source_unread(source, line);
        return NULL;
    }
    return line;
}

outflank_status split_cells(Input *input, const char *line, char delimiter, bool whole_row,
                            Cells *cells, outflank_record *record) {
    cells->count = 0;
    struct csv_parser parser;
    if (need_room(input, record) != OUTFLANK_OK || csv_init(&parser, 0) != 0)
        return OUTFLANK_ERROR_MEMORY;
    csv_set_delim(&parser, (unsigned char)delimiter);
    Splitting splitting = {cells, input->room, .drops_empty = delimiter == ' '};
    bool fits = true;
    for (size_t bytes = 0; line;) {
        size_t length = strlen(line);
        bytes += length + 1;
        fits = csv_parse(&parser, line, length, add_cell, end_row, &splitting) == length &&
               csv_parse(&parser, "\n", 1, add_cell, end_row, &splitting) == 1;
        bool goes_on = fits && whole_row && !splitting.ended;
        line = goes_on ? next_line_of_cell(&input->source, delimiter, bytes) : NULL;
    }
    csv_free(&parser);
    if (!fits)
        return record_refuse(record, OUTFLANK_ERROR_MEMORY, "out of memory");
    if (!splitting.ended && whole_row)
        return SYNTAX_ERROR(record, "the quote of cell %d is never closed", splitting.seen + 1);
    return OUTFLANK_OK;
}

void join_cells(Cells *cells, int first) {
    while (cells->count > first + 1)
        cells->texts[--cells->count][-1] = ' ';
}
