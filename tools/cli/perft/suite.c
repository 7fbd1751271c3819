#include "perft/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The build makes this from positions/perft.tsv. */
extern const unsigned char builtin_perft_suite[];

#define PADDING " \t\""

enum { MAX_SUITE_BYTES = 16 << 20 };

/* The columns of counts come first, numbered as their kinds. */
typedef enum Column { NAME = KINDS, BOARD, SIDE, DEPTH, COLUMNS } Column;

static const char *const column_names[COLUMNS] = {
    "leaves", "games", "free_pass", "one_pass", "distinct", "name", "board", "side", "depth"};

typedef struct Reader {
    const char *path;
    int line;
    int bad_lines;
    int width; /* 0 until the heading is read */
    int columns[COLUMNS];
} Reader;

PRINTF_LIKE(2) static bool refuse_line(Reader *reader, const char *format, ...) {
    note_exit(EXIT_BAD_INPUT);
    if (++reader->bad_lines == MAX_MESSAGES + 1)
        note("%s: more than %d bad lines; the rest get no message", reader->path, MAX_MESSAGES);
    if (reader->bad_lines > MAX_MESSAGES)
        return false;
    Text place = {0};
    text_printf(&place, "%s:%d", reader->path, reader->line);
    va_list arguments;
    va_start(arguments, format);
    report_at(place.bytes, format, arguments);
    va_end(arguments);
    text_free(&place);
    return false;
}

static char *trimmed(char *field) {
    field += strspn(field, PADDING);
    for (char *end = field + strlen(field); end > field && strchr(PADDING, end[-1]);)
        *--end = '\0';
    return field;
}

/* Returns the number of fields, of which it keeps the first COLUMNS. Where tabs separate them, a
 * name may hold any other character. */
static int split_fields(char *line, const char *fields[COLUMNS]) {
    line[strcspn(line, "#")] = '\0';
    line = trimmed(line);
    const char *separators = strchr(line, '\t') ? "\t" : " ,;";
    int count = 0;
    char *rest = NULL;
    for (char *field; (field = strtok_r(count ? NULL : line, separators, &rest)); count++)
        if (count < COLUMNS)
            fields[count] = trimmed(field);
    return count;
}

static bool read_heading(Reader *reader, const char *const *fields, int count) {
    bool seen[COLUMNS] = {false};
    for (int i = 0; i < count && i < COLUMNS; i++) {
        int column = 0;
        while (column < COLUMNS && strcasecmp(fields[i], column_names[column]) != 0)
            column++;
        if (column == COLUMNS || seen[column])
            return refuse_line(reader,
                               "'%.70s' in the heading: expected each at most once of name, board, "
                               "side, depth, leaves, games, free_pass, one_pass and distinct",
                               fields[i]);
        seen[column] = true;
        reader->columns[i] = column;
    }
    if (count > COLUMNS || !seen[DEPTH] || seen[BOARD] != seen[SIDE])
        return refuse_line(reader,
                           "the heading needs depth, and board and side together or not at all, in "
                           "at most %d columns",
                           COLUMNS);
    reader->width = count;
    return true;
}

static bool read_position(Reader *reader, const char *board, const char *side,
                          outflank_position *position) {
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    if (strlen(board) != 64 || strlen(side) != 1)
        return refuse_line(reader, "expected a board of 64 squares, and X or O to move");
    snprintf(text, sizeof text, "%.64s %c", board, *side);
    outflank_reader_options options = {.size = sizeof options, .format = OUTFLANK_FORMAT_OBF};
    outflank_record record = {.size = sizeof record};
    outflank_status status = outflank_parse(text, &options, &record);
    note_exit(exit_code_for(status));
    if (status != OUTFLANK_OK)
        return refuse_line(reader, "%s", record.error);
    *position = record.position;
    return true;
}

static bool read_case(Reader *reader, const char *const *fields, int count, Case *read) {
    if (count != reader->width)
        return refuse_line(reader, "%d fields where the heading has %d", count, reader->width);
    const char *values[COLUMNS] = {[DEPTH] = ""};
    for (int i = 0; i < count; i++)
        values[reader->columns[i]] = fields[i];
    int64_t depth = 0;
    const char *rest = scan_integer(values[DEPTH], 0, OUTFLANK_MAX_PLIES, &depth);
    if (!rest || *rest)
        return refuse_line(reader, "depth '%.40s': expected a whole number from 0 to %d",
                           values[DEPTH], OUTFLANK_MAX_PLIES);
    *read = (Case){.name = values[NAME] ? values[NAME] : "-",
                   .line = reader->line,
                   .question = {outflank_start_position(), (int)depth}};
    for (int kind = 0; kind < KINDS; kind++) {
        read->known[kind] = values[kind] && strcmp(values[kind], "-") != 0;
        if (read->known[kind] &&
            outflank_count_from_text(values[kind], &read->counts[kind]) != OUTFLANK_OK)
            return refuse_line(reader, "%s '%.50s': expected a count of at most 128 bits, or -",
                               column_names[kind], values[kind]);
    }
    return !values[BOARD] || !values[SIDE] ||
           read_position(reader, values[BOARD], values[SIDE], &read->question.position);
}

static void add_case(Suite *suite, const Case *added) {
    if ((suite->length & (suite->length - 1)) == 0) /* full at each power of two */
        suite->cases = must_have(realloc(suite->cases, (2 * suite->length + 1) * sizeof(Case)));
    suite->cases[suite->length++] = *added;
}

/* Leaves the text with no byte-order mark, no zero byte and newlines alone. All that matters in it
 * is ASCII, so that turns UTF-16 into plain text too. */
static void normalise(Text *text) {
    size_t length = 0;
    char previous = '\0';
    for (size_t i = strspn(text->bytes, "\xef\xbb\xbf\xfe\xff"); i < text->length; i++) {
        char byte = text->bytes[i];
        if (byte == '\0')
            continue;
        if (byte != '\n' || previous != '\r')
            text->bytes[length++] = (char)(byte == '\r' ? '\n' : byte);
        previous = byte;
    }
    text->bytes[text->length = length] = '\0';
}

static void read_lines(Suite *suite, Reader *reader) {
    for (char *line = suite->text.bytes, *next; line; line = next) {
        if ((next = strchr(line, '\n')))
            *next++ = '\0';
        reader->line++;
        const char *fields[COLUMNS];
        int count = split_fields(line, fields);
        Case read;
        if (count == 0)
            continue;
        if (reader->width == 0) {
            if (!read_heading(reader, fields, count))
                return;
        } else if (read_case(reader, fields, count, &read)) {
            read.index = (int)suite->length + reader->bad_lines + 1;
            add_case(suite, &read);
        }
    }
}

bool suite_load(Suite *suite, const char *path) {
    *suite = (Suite){0};
    text_add(&suite->text, path ? "" : (const char *)builtin_perft_suite);
    if (path && !load_file(path, MAX_SUITE_BYTES, &suite->text))
        return false;
    normalise(&suite->text);
    Reader reader = {.path = path ? path : "built-in suite"};
    read_lines(suite, &reader);
    return suite->length > 0 || fail(EXIT_BAD_INPUT, "%s holds no counts to check", reader.path);
}

void suite_free(Suite *suite) {
    text_free(&suite->text);
    free(suite->cases);
}
