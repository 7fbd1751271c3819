#include "io/formats/table.h"

#include <jansson.h>
#include <stdio.h>

#include "io/formats/cells.h"
#include "io/formats/fields.h"

/* How much a line looks like a header when it is cut at some delimiter. */
typedef struct Evidence {
    int named, known;
    bool has_record; /* a board or moves */
    bool has_hint;   /* a side or a best line, which only go with those */
} Evidence;

static Evidence assign_roles(Table *table, const Columns *columns, const Cells *names) {
    Evidence evidence = {0};
    table->width = names->count;
    for (Role role = ROLE_BOARD; role < ROLES; role++)
        table->columns[role] = NO_COLUMN;
    for (int column = 0; column < names->count; column++) {
        Meaning meaning = meaning_of(columns, names->texts[column]);
        Role role = meaning.role;
        evidence.named += names->texts[column][0] != '\0';
        evidence.known += role != ROLE_UNKNOWN && role != ROLE_BLACK && role != ROLE_WHITE;
        evidence.has_record |= role == ROLE_BOARD || role == ROLE_MOVES;
        evidence.has_hint |= role == ROLE_LINE || (role == ROLE_SIDE && meaning.rank < 4);
        if (role < ROLES &&
            (table->columns[role] == NO_COLUMN || meaning.rank < table->ranks[role])) {
            table->columns[role] = column;
            table->ranks[role] = meaning.rank;
        }
    }
    return evidence;
}

/* Prose has blanks, and comments have commas, so there it takes more to make a header. */
static bool is_header(Evidence evidence, char delimiter, bool commented, bool in_table) {
    if (evidence.named < 2)
        return false;
    if (delimiter == ' ' || commented)
        return evidence.has_record && evidence.known >= evidence.named - (delimiter != ' ') &&
               evidence.known >= 2;
    return evidence.has_record || (!in_table && (evidence.has_hint || evidence.known >= 2));
}

static void list_names(const Table *table, const Cells *names, bool all, char *list, size_t size) {
    size_t length = 0;
    list[0] = '\0';
    for (int column = 0; column < names->count && length + 2 * sizeof(Excerpt) < size; column++) {
        bool listed = names->texts[column][0];
        for (Role role = ROLE_BOARD; role < ROLES && !all; role++)
            listed &= table->columns[role] != column;
        if (listed)
            length += snprintf(list + length, size - length, "%s%s", length ? ", " : "",
                               excerpt_of(span_of(names->texts[column])).text);
    }
}

static outflank_status adopt(Table *table, const Columns *columns, const Cells *names,
                             outflank_record *record) {
    char list[OUTFLANK_NOTE_SIZE - 64];
    Evidence evidence = assign_roles(table, columns, names);
    for (Role role = ROLE_BOARD; role < CHOOSABLE_ROLES; role++)
        if (is_required(columns, role) && table->columns[role] == NO_COLUMN) {
            list_names(table, names, true, list, sizeof list);
            return SYNTAX_ERROR(record, "there is no column '%s'; the header has %s",
                                excerpt_of(span_of(columns->names[role])).text, list);
        }
    list_names(table, names, false, list, sizeof list);
    if (list[0] && evidence.has_record)
        snprintf(table->note, sizeof table->note, "columns that are not read: %s (see --columns)",
                 list);
    return OUTFLANK_OK;
}

outflank_status read_header(Table *table, Input *input, const char *line, outflank_record *record) {
    const char *content = skip_blanks(line);
    bool commented = starts_comment(content);
    if (commented && !strchr(",;\t|", content[1])) /* or it is the name of a column */
        line = skip_blanks(content + strspn(content, "#%/"));
    Cells names;
    char best = 0;
    int most_known = 0;
    for (const char *delimiter = ",;\t| "; *delimiter; delimiter++) {
        if (!strchr(line, *delimiter) || (commented && *delimiter == ' '))
            continue;
        if (split_cells(input, line, *delimiter, false, &names, record) != OUTFLANK_OK)
            return OUTFLANK_ERROR_MEMORY;
        Evidence evidence = assign_roles(&(Table){0}, &input->columns, &names);
        if (evidence.known > most_known &&
            is_header(evidence, *delimiter, commented, table->delimiter)) {
            best = *delimiter;
            most_known = evidence.known;
        }
    }
    if (!best)
        return OUTFLANK_END;
    *table = (Table){.delimiter = best};
    outflank_status status = split_cells(input, line, best, false, &names, record);
    return status == OUTFLANK_OK ? adopt(table, &input->columns, &names, record) : status;
}

bool is_table_row(const Table *table, const char *line) {
    const char *content = skip_blanks(line);
    if (!table->delimiter || !*skip_separators(content))
        return false;
    bool opens_cell = *content == '"' && strrchr(content, '"') == content;
    if ((!strchr(content, table->delimiter) && !opens_cell) || is_frame(content) ||
        starts_pgn_tag(content) || *content == '{')
        return false;
    if (!starts_comment(content))
        return true;
    /* An id may be "#1". */
    return *content == '#' && !is_blank(content[1]) && table->columns[ROLE_BOARD] != 0 &&
           table->columns[ROLE_MOVES] != 0 && recognise_line(content + 1) != OUTFLANK_FORMAT_AUTO;
}

static bool is_lone_side(const char *text) {
    int side;
    const char *end = scan_side(text, &side);
    return end && !*end;
}

/* For a header that has its own names for them. */
static void find_by_content(const Table *table, const Cells *cells, Fields *fields) {
    bool named = table->columns[ROLE_BOARD] != NO_COLUMN;
    int board = table->columns[ROLE_BOARD];
    for (int column = 0; board == NO_COLUMN && column < cells->count; column++) {
        const char *text = cells->texts[column];
        if (find_board(text) || find_fen(text) || find_spreadsheet_error(text) == text)
            board = column;
    }
    for (int column = 0; board == NO_COLUMN && !fields->texts[ROLE_MOVES] && column < cells->count;
         column++)
        if (find_moves(cells->texts[column]) == cells->texts[column])
            board = column;
    if (board == NO_COLUMN || board >= cells->count)
        return;
    for (Role role = ROLE_SIDE; role < ROLES && !named; role++)
        fields->texts[role] = table->columns[role] == board ? NULL : fields->texts[role];
    fields->texts[ROLE_BOARD] = cells->texts[board];
    BoardText own;
    if (table->columns[ROLE_SIDE] == NO_COLUMN && board + 1 < cells->count &&
        is_lone_side(cells->texts[board + 1]) &&
        parse_board(cells->texts[board], &own, &(outflank_record){0}) == OUTFLANK_OK &&
        own.side == ANY_SIDE)
        fields->texts[ROLE_SIDE] = cells->texts[board + 1];
}

static outflank_status take_id(const char *text, outflank_record *record) {
    char clean[2 * OUTFLANK_ID_SIZE];
    copy_name(clean, sizeof clean, span_of(text));
    json_t *string = json_string(clean);
    size_t length = string ? json_dumpb(string, record->id, sizeof record->id, JSON_ENCODE_ANY) : 0;
    json_decref(string);
    if (length > 0 && length < sizeof record->id)
        return OUTFLANK_OK;
    record->id[0] = '\0';
    if (length == 0)
        return record_refuse(record, OUTFLANK_ERROR_MEMORY, "out of memory");
    return record_refuse(record, OUTFLANK_ERROR_LIMIT, "\"id\" is longer than %d bytes",
                         OUTFLANK_ID_SIZE - 1);
}

/* Cells beyond the header belong to its last column, unless they would shift a game's moves. */
static outflank_status fit_to_header(const Table *table, Cells *cells, outflank_record *record) {
    int square;
    int moves = table->columns[ROLE_MOVES];
    if (cells->count > table->width && moves != NO_COLUMN &&
        (moves != table->width - 1 || scan_square(cells->texts[0], &square)))
        return SYNTAX_ERROR(record,
                            "the row has %d cells, and the header %d; put the moves in quotes",
                            cells->count, table->width);
    if (table->columns[ROLE_BOARD] == table->width - 1 || moves == table->width - 1)
        join_cells(cells, table->width - 1);
    return OUTFLANK_OK;
}

outflank_status read_table_row(const Table *table, Input *input, const char *line,
                               outflank_record *record) {
    Cells cells;
    outflank_status status = split_cells(input, line, table->delimiter, true, &cells, record);
    if (status == OUTFLANK_OK)
        status = fit_to_header(table, &cells, record);
    if (status != OUTFLANK_OK)
        return status;
    Fields fields = {0};
    for (Role role = ROLE_BOARD; role < ROLES; role++) {
        int column = table->columns[role];
        if (column != NO_COLUMN && column < cells.count && cells.texts[column][0])
            fields.texts[role] = cells.texts[column];
        fields.ranks[role] = table->ranks[role];
    }
    find_by_content(table, &cells, &fields);
    if (fields.texts[ROLE_ID])
        status = take_id(fields.texts[ROLE_ID], record);
    if (fields.texts[ROLE_ID] && !fields.texts[ROLE_NAME])
        copy_name(record->name, sizeof record->name, span_of(fields.texts[ROLE_ID]));
    if (status == OUTFLANK_OK)
        status = take_fields(input, &fields, record);
    for (int column = 0; status == OUTFLANK_OK && column < cells.count; column++) {
        int move;
        const char *end = scan_move(cells.texts[column], &move);
        if (end && *end == ':' && cells.texts[column] != fields.texts[ROLE_NAME])
            status = take_answers(cells.texts[column], record);
    }
    return status;
}
