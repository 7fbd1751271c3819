/* Rows of cells under a header: CSV in its dialects, and Markdown's tables. */
#include <csv.h>
#include <stdlib.h>

#include "io/formats/fields.h"
#include "io/formats/parsers.h"
#include "io/formats/position_fields.h"

/* The texts of a row's cells, one after another. */
typedef struct Cells {
    char *first, *end;
    size_t count;
    size_t filled; /* up to the last that is not empty */
    bool drops_empty, ended;
} Cells;

static void add_cell(void *text, size_t length, void *context) {
    Cells *cells = context;
    if (length == 0 && cells->drops_empty)
        return;
    cells->count++;
    cells->filled = length > 0 ? cells->count : cells->filled;
    cells->end = mempcpy(cells->end, length > 0 ? text : "", length);
    *cells->end++ = '\0';
}

static void end_row(int ending, void *cells) {
    (void)ending;
    ((Cells *)cells)->ended = true;
}

/* A quote that is never closed must not swallow the rows after it. */
static const char *next_line_of_cell(Source *source, char delimiter, size_t bytes) {
    const char *line = source_line(source);
    size_t quotes = 0;
    for (const char *at = line; at && *at; at++)
        quotes += *at == '"';
    if (line && (source->cut || bytes > OUTFLANK_MAX_LINE_BYTES ||
                 (quotes % 2 == 0 && strchr(line, delimiter) &&
                  recognise_line(line) != OUTFLANK_FORMAT_AUTO))) {
        source_unread(source, line);
        return NULL;
    }
    return line;
}

/* With `whole_row`, a quoted cell may go on in the next lines. False if memory ran out. */
static bool split_cells(Input *input, const char *line, char delimiter, bool whole_row,
                        Cells *cells) {
    struct csv_parser parser;
    if (!input_room(input) || csv_init(&parser, 0) != 0)
        return false;
    csv_set_delim(&parser, (unsigned char)delimiter);
    *cells = (Cells){input->room, input->room, .drops_empty = delimiter == ' '};
    bool fits = true;
    for (size_t bytes = 0; line;) {
        size_t length = strlen(line);
        bytes += length + 1;
        fits = csv_parse(&parser, line, length, add_cell, end_row, cells) == length &&
               csv_parse(&parser, "\n", 1, add_cell, end_row, cells) == 1;
        bool goes_on = fits && whole_row && !cells->ended;
        line = goes_on ? next_line_of_cell(&input->source, delimiter, bytes) : NULL;
    }
    csv_free(&parser);
    return fits;
}

/* How many of the names are known, if they make a header; else 0. Prose has blanks, and comments
 * have commas, so there it takes more. */
static int rate_header(const Input *input, const Cells *names, bool is_prose, bool ends_in_game) {
    int named = 0;
    int known = 0;
    unsigned roles = 0;
    for (const char *name = names->first; name < names->end; name += strlen(name) + 1) {
        Field field = field_named(&input->columns, name);
        named += *name != '\0';
        known += field.role != ROLE_UNKNOWN;
        roles |= field.role == ROLE_SIDE && field.is_vague ? 0 : 1U << field.role;
    }
    bool has_record =
        roles & (1U << ROLE_BOARD | 1U << ROLE_MOVES) ||
        (roles & 1U << ROLE_BLACK && roles & 1U << ROLE_WHITE && roles & 1U << ROLE_SIDE);
    bool has_hint = roles & (1U << ROLE_SIDE | 1U << ROLE_LINE) || known >= 2;
    if (named < 2 || (ends_in_game && !(roles & 1U << ROLE_BOARD)))
        return 0;
    if (is_prose)
        return has_record && known >= 2 && known >= named - !names->drops_empty ? known : 0;
    if (input->table.delimiter)
        return has_record && known >= 2 ? known : 0;
    return has_record || has_hint ? known : 0;
}

static outflank_status adopt_header(Input *input, char delimiter, const Cells *names,
                                    outflank_record *record) {
    Table *table = &input->table;
    size_t size = (size_t)(names->end - names->first);
    free(table->names);
    table->delimiter = delimiter;
    table->has_record = false;
    table->fields.count = 0;
    if (!(table->names = malloc(size)))
        return OUT_OF_MEMORY(record);
    const char *name = memcpy(table->names, names->first, size);
    for (size_t i = 0; i < names->filled; i++, name += strlen(name) + 1)
        if (!add_field(&table->fields, field_named(&input->columns, name)))
            return OUT_OF_MEMORY(record);
    const char *missing = missing_column(&input->columns, table->fields.at, table->fields.count);
    if (!missing)
        return OUTFLANK_OK;
    char list[OUTFLANK_NOTE_SIZE] = "";
    for (size_t i = 0; i < table->fields.count && strlen(list) + 2 * sizeof(Excerpt) < sizeof list;
         i++)
        stpcpy(stpcpy(list + strlen(list), i ? ", " : ""), EXCERPT(table->fields.at[i].name));
    input->ended = true;
    return SYNTAX_ERROR(record, "there is no column '%s'; the header has %s", EXCERPT(missing),
                        list);
}

/* OUTFLANK_OK if the line is a header, which then replaces the table's. */
outflank_status read_header(Input *input, const char **text, outflank_record *record) {
    const char *line = *text;
    const char *content = skip_blanks(line);
    bool commented = starts_comment(content);
    if (!strpbrk(line, ",;\t| ") || input->remarks == FREE_TEXT ||
        (commented && (input->preamble.is_over || input->table.delimiter)) || find_board(line) ||
        starts_pgn_tag(line) || find_tree(line))
        return OUTFLANK_END;
    outflank_format seen = recognise_line(line);
    if (seen == OUTFLANK_FORMAT_FEN || seen == OUTFLANK_FORMAT_HEX) /* whatever its comment says */
        return OUTFLANK_END;
    const char *moves = find_moves(line); /* or names of columns, such as c4,c5 */
    const char *opening = moves && starts_with_opening(moves) ? moves : NULL;
    if (opening && (!ends_word(opening + 2) || !*moves_end(line)))
        return OUTFLANK_END;
    if (commented && !strchr(",;\t|", content[1])) /* or it is the name of a column */
        line = skip_blanks(content + strspn(content, "#%/"));
    Cells names;
    char best = 0;
    int best_rating = 0;
    for (const char *delimiter = commented ? ",;\t|" : ",;\t| "; *delimiter; delimiter++) {
        if (!strchr(line, *delimiter))
            continue;
        if (!split_cells(input, line, *delimiter, false, &names))
            return OUT_OF_MEMORY(record);
        int rating = rate_header(input, &names, commented || *delimiter == ' ',
                                 opening && !*moves_end(opening));
        best = (char)(rating > best_rating ? *delimiter : best);
        best_rating = max_int(rating, best_rating);
    }
    if (!best)
        return OUTFLANK_END;
    return split_cells(input, line, best, false, &names) ? adopt_header(input, best, &names, record)
                                                         : OUT_OF_MEMORY(record);
}

bool is_table_row(const Table *table, const char *line) {
    const char *content = skip_blanks(line);
    if (!table->delimiter || !*skip_separators(content))
        return false;
    bool opens_cell = *content == '"' && strrchr(content, '"') == content;
    if ((!strchr(content, table->delimiter) && !opens_cell) || is_frame(content) ||
        starts_pgn_tag(content) || *content == '{')
        return false;
    /* An id may be "#1". */
    return !is_comment(content) ||
           (*content == '#' && !is_blank(content[1]) && table->fields.at[0].role > ROLE_MOVES &&
            recognise_line(content + 1) != OUTFLANK_FORMAT_AUTO);
}

/* A board, a transcript, or a side in the column after a board. */
static bool has_content_for(Role role, const Field *field, const Field *before) {
    const char *text = field->text;
    int side;
    if (role == ROLE_BOARD)
        return find_board(text) || find_fen(text) || (*text == '#' && !is_comment(text));
    if (role == ROLE_MOVES)
        return find_moves(text) == text;
    return before && before->role == ROLE_BOARD && scan_side(text, &side) == text + strlen(text);
}

/* Where the header does not name them, a row's content shows the board and side, or the moves. */
static void find_by_content(const Columns *columns, Fields *fields) {
    Field *end = fields->at + fields->count;
    bool has[ROLE_MOVES + 1];
    for (Role role = ROLE_BOARD; role <= ROLE_MOVES; role++) {
        has[role] = columns->chosen[role];
        for (const Field *field = fields->at; field < end; field++)
            has[role] |= field->role == role && (!field->text || !is_misnamed(field));
        if (has[role] || (role == ROLE_MOVES && has[ROLE_BOARD]))
            continue;
        for (Field *field = fields->at; field < end; field++) {
            bool is_free = field->role > ROLE_MOVES && field->role != ROLE_LINE && field->rank >= 0;
            if (!is_free || !field->text ||
                !has_content_for(role, field, field > fields->at ? field - 1 : NULL))
                continue;
            field->role = role;
            field->is_vague = role == ROLE_SIDE;
            has[role] = true;
        }
    }
}

/* Cells beyond the header belong to its last column, unless they would shift a game's moves. */
static outflank_status fill_fields(Input *input, const Cells *cells, outflank_record *record) {
    Fields *fields = &input->table.fields;
    Field *last = &fields->at[fields->count - 1];
    char *text = cells->first;
    bool moves_are_inside = false;
    for (Field *field = fields->at; field <= last; field++) {
        field->text = text < cells->end && *text ? text : NULL;
        field->is_read = false;
        text += text < cells->end ? strlen(text) + 1 : 0;
        moves_are_inside |= field->role == ROLE_MOVES && field < last;
    }
    int square;
    if (cells->filled <= fields->count)
        return OUTFLANK_OK;
    if (moves_are_inside || (last->role == ROLE_MOVES && scan_square(cells->first, &square)))
        return SYNTAX_ERROR(record,
                            "the row has %d cells, and the header %d; put the moves in quotes",
                            (int)cells->filled, (int)fields->count);
    if (last->text && last->role != ROLE_SIDE &&
        (last->role < ROLE_ID || last->role >= ROLE_NAME)) {
        for (char *at = last->text; at + 1 < cells->end; at++)
            *at = (char)(*at ? *at : ' ');
    } else {
        note_unread(input, "columns", span_of("those beyond the header"));
    }
    return OUTFLANK_OK;
}

static outflank_status take_cell_as_id(Fields *fields, outflank_record *record) {
    const Field *id = choose_id(fields);
    if (!id)
        return OUTFLANK_OK;
    char clean[2 * OUTFLANK_ID_SIZE];
    copy_name(clean, sizeof clean, span_of(id->text));
    copy_name(record->name, sizeof record->name, span_of(id->text)); /* unless it has a name */
    json_t *string = json_string(clean);
    outflank_status status = take_id(string, record);
    json_decref(string);
    return status;
}

outflank_status read_table_row(Input *input, const char **text, outflank_record *record) {
    Table *table = &input->table;
    Cells cells;
    if (!split_cells(input, *text, table->delimiter, true, &cells))
        return OUT_OF_MEMORY(record);
    *text = "";
    if (!cells.ended)
        return SYNTAX_ERROR(record, "the quote of cell %d is never closed", (int)cells.count + 1);
    outflank_status status = fill_fields(input, &cells, record);
    if (status != OUTFLANK_OK)
        return status;
    if (!table->has_record)
        find_by_content(&input->columns, &table->fields);
    status = take_cell_as_id(&table->fields, record);
    if (status == OUTFLANK_OK)
        status = take_fields(input, &table->fields, "columns", record);
    table->has_record |= status == OUTFLANK_OK;
    return status;
}
