#include "formats/records.h"

#include <string.h>

#include "formats/diagram_row.h"

enum { MAX_TITLE_LINES = 5 };

static Parser *const parsers[] = {
    [OUTFLANK_FORMAT_OBF] = read_position_line, [OUTFLANK_FORMAT_POS] = read_position_line,
    [OUTFLANK_FORMAT_FEN] = read_fen,           [OUTFLANK_FORMAT_MOVES] = read_transcript,
    [OUTFLANK_FORMAT_GGF] = read_tree,          [OUTFLANK_FORMAT_SGF] = read_tree,
    [OUTFLANK_FORMAT_PGN] = read_pgn,           [OUTFLANK_FORMAT_JSON] = read_json,
    [OUTFLANK_FORMAT_DIAGRAM] = read_diagram};

/* A board whose first square became a comment mark is one square short behind it. */
static bool is_damaged_board(const char *comment) {
    int side;
    return strspn(comment + 1, "XO-") == 63 && is_blank(comment[64]) &&
           scan_side(skip_blanks(comment + 64), &side);
}

/* Returns OUTFLANK_END for a comment with nothing to say. */
static outflank_status read_comment(TextRecords *records, const char *comment,
                                    outflank_record *record) {
    if (is_damaged_board(comment))
        return read_position_line(&records->input, comment, record);
    const char *text = skip_blanks(comment + 1);
    bool is_table = after_prefix(text, "| depth|score|") != NULL;
    records->ended = is_table || after_prefix(text, "end of the endgame script");
    return is_table
               ? SYNTAX_ERROR(record, "this is a table of Edax's output; it holds no positions")
               : OUTFLANK_END;
}

/* The free text of a .pos file may hold two masks of 64 digits. */
static bool is_pos_remark(const char *content, outflank_format format) {
    bool is_mask = strspn(content, "01") == 64 && !*skip_separators(content + 64);
    return is_mask || format == OUTFLANK_FORMAT_AUTO ||
           (format == OUTFLANK_FORMAT_DIAGRAM && !starts_diagram(content));
}

/* A last field of X or O is all that is left of a position. */
static bool may_be_title(const char *text) {
    const char *last_word = text;
    for (const char *at = text; *at; at++) {
        if ((unsigned char)*at < ' ' && !is_blank(*at))
            return false;
        if (at > text && is_separator(at[-1]) && !is_separator(*at))
            last_word = at;
    }
    return (*last_word != 'X' && *last_word != 'O') || !ends_word(last_word + 1);
}

/* The fence around a block pasted from Markdown. */
static bool is_fence(const char *content) {
    const char *language = after_prefix(content, "```");
    return language && !*skip_blanks(language + strspn(language, "abcdefghijklmnopqrstuvwxyz"));
}

/* Titles come before the first record and look like none. A writer that falls silent after such
 * a line is waiting for an answer, and gets the error. */
static bool take_title(TextRecords *records, const char *content, outflank_format format) {
    if (records->has_record || records->title_count == MAX_TITLE_LINES)
        return false;
    size_t rule = strspn(content, "-*=_.+ \t");
    bool is_underline = records->title_count > 0 && !content[rule] && rule != 64 &&
                        format != OUTFLANK_FORMAT_DIAGRAM;
    if (!is_underline && (format != OUTFLANK_FORMAT_AUTO || !may_be_title(content)))
        return false;
    Source *source = &records->input.source;
    if (source_is_waiting(source))
        return false;
    if (records->title_count++ == 0) {
        records->title_line = source->line_number;
        records->title = excerpt_of(span_of(content));
    }
    return true;
}

static outflank_status refuse_text(outflank_record *record, Excerpt text) {
    return SYNTAX_ERROR(record, "'%s' is not a position (64 squares and a side) or a game",
                        text.text);
}

/* Returns OUTFLANK_END if the line starts no record. */
static outflank_status read_line(TextRecords *records, const char *line, outflank_record *record) {
    Input *input = &records->input;
    const char *content = skip_separators(line);
    if (input->source.cut && !find_tree(line))
        return record_refuse(record, OUTFLANK_ERROR_LIMIT, "the line is longer than %d bytes",
                             OUTFLANK_MAX_LINE_BYTES);
    if (starts_comment(content))
        return read_comment(records, content, record);
    if (!*content || is_diagram_trim(line) || is_fence(content))
        return OUTFLANK_END;

    outflank_format format = recognise_line(line);
    if ((input->after_pos && is_pos_remark(content, format)) ||
        take_title(records, content, format))
        return OUTFLANK_END;
    input->after_pos = false;
    bool is_set_up_game = records->format == OUTFLANK_FORMAT_MOVES && format == OUTFLANK_FORMAT_OBF;
    if (records->format != OUTFLANK_FORMAT_AUTO && !is_set_up_game)
        format = records->format;
    if (format == OUTFLANK_FORMAT_AUTO)
        return refuse_text(record, excerpt_of(span_of(content)));
    record->format = format;
    return parsers[format](input, line, record);
}

outflank_status text_records_next(TextRecords *records, outflank_record *record) {
    Source *source = &records->input.source;
    for (const char *line; !records->ended && (line = source_line(source));) {
        record->line = source->line_number;
        outflank_status status = read_line(records, line, record);
        if (status != OUTFLANK_END) {
            record->title_line = records->has_record ? 0 : records->title_line;
            record->title_count = records->has_record ? 0 : records->title_count;
            records->has_record = true;
            return status;
        }
    }
    if (records->has_record || records->title_count == 0)
        return OUTFLANK_END;
    records->has_record = true; /* a title over nothing was no title */
    record->line = records->title_line;
    return refuse_text(record, records->title);
}
