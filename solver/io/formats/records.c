#include "io/formats/records.h"

#include "io/formats/formats.h"

enum { MAX_TITLE_LINES = 5 };

/* Returns OUTFLANK_END for a comment with nothing to say. */
static outflank_status read_comment(TextRecords *records, const char *comment,
                                    outflank_record *record) {
    const char *text = skip_blanks(comment + 1);
    bool is_table = after_prefix(text, "| depth|score|") != NULL;
    records->ended = is_table || after_prefix(text, "end of the endgame script");
    return is_table
               ? SYNTAX_ERROR(record, "this is a table of Edax's output; it holds no positions")
               : OUTFLANK_END;
}

/* The free text of a .pos file may hold two masks of 64 digits. */
static bool is_remark(const Input *input, const char *content, outflank_format format) {
    if (input->remarks != POS_REMARKS)
        return input->remarks == CAPTIONS && is_caption(content);
    bool is_mask = strspn(content, "01") == 64 && !*skip_separators(content + 64);
    return is_mask || (format == OUTFLANK_FORMAT_AUTO && !find_spreadsheet_error(content));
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
    Row row;
    bool is_underline =
        records->title_count > 0 && !content[rule] && rule != 64 && !scan_row(content, &row);
    if (!is_underline && (format != OUTFLANK_FORMAT_AUTO || has_trace_of_record(content) ||
                          records->table.delimiter))
        return false;
    Source *source = &records->input.source;
    if (!source_has_line(source, BRIEFLY))
        return false;
    if (records->title_count++ == 0) {
        records->title_line = source->line_number;
        records->title = excerpt_of(span_of(content));
    }
    return true;
}

/* "Black to move" on a line of its own is about the record under it. */
static bool take_side_above(TextRecords *records, const char *line) {
    Input *input = &records->input;
    if (input->side_above != ANY_SIDE || resembles_row(line) || column_order(line) != NO_LETTERS ||
        !source_has_line(&input->source, BRIEFLY) || !is_side_line(line, &input->side_above))
        return false;
    records->side_line = input->source.line_number;
    return true;
}

static outflank_status refuse_text(outflank_record *record, Excerpt text) {
    return SYNTAX_ERROR(record, "'%s' is not a position (64 squares and a side) or a game",
                        text.text);
}

/* A forced format says how to read a line, or else the fields of a table or of JSON. */
static outflank_format choose_format(outflank_format forced, outflank_format seen) {
    bool is_for_fields = forced >= OUTFLANK_FORMAT_TABLE && seen == OUTFLANK_FORMAT_JSON;
    bool is_set_up_game = forced == OUTFLANK_FORMAT_MOVES && seen == OUTFLANK_FORMAT_OBF;
    return forced == OUTFLANK_FORMAT_AUTO || is_for_fields || is_set_up_game ? seen : forced;
}

static outflank_status read_record(TextRecords *records, const char *line, outflank_format seen,
                                   outflank_record *record) {
    Input *input = &records->input;
    outflank_format format = record->format = choose_format(input->format, seen);
    if (format != OUTFLANK_FORMAT_JSON && !records->table.delimiter && input->columns.any) {
        records->ended = true;
        return SYNTAX_ERROR(record, "no header above this line has the names that --columns gives");
    }
    bool is_nothing = seen == OUTFLANK_FORMAT_AUTO || seen == OUTFLANK_FORMAT_TABLE;
    const char *lost = is_nothing ? find_spreadsheet_error(line) : NULL;
    if (lost)
        return SYNTAX_ERROR(record, SPREADSHEET_ERROR, excerpt_of_word(lost).text);
    if (format == OUTFLANK_FORMAT_TABLE)
        return SYNTAX_ERROR(record, "this is not a row under a header such as board,side");
    if (format == OUTFLANK_FORMAT_AUTO)
        return refuse_text(record, excerpt_of(span_of(skip_separators(line))));
    input->remarks = NO_REMARKS;
    input->in_array &= format == OUTFLANK_FORMAT_JSON;
    if (format != OUTFLANK_FORMAT_DIAGRAM)
        input->last_letters = NO_LETTERS;
    return parser_of(format)(input, line, record);
}

static bool may_be_header(const TextRecords *records, const char *line) {
    const char *content = skip_blanks(line);
    outflank_format forced = records->input.format;
    if (forced > OUTFLANK_FORMAT_MOVES && forced < OUTFLANK_FORMAT_TABLE)
        return false;
    if (starts_comment(content))
        return !records->has_record && !records->table.delimiter;
    return *content != '{' && recognise_line(line) == OUTFLANK_FORMAT_AUTO;
}

/* Returns OUTFLANK_END if the line starts no record. */
static outflank_status read_line(TextRecords *records, const char *line, outflank_record *record) {
    Input *input = &records->input;
    Source *source = &input->source;
    if (source->cut && !find_tree(line) && !input->in_array && *skip_blanks(line) != '[')
        return record_refuse(record, OUTFLANK_ERROR_LIMIT, "the line is longer than %d bytes",
                             OUTFLANK_MAX_LINE_BYTES);
    if (source->plain && !source->cut && !records->table.delimiter &&
        input->remarks == NO_REMARKS && starts_usual_board(line))
        return read_record(records, line, OUTFLANK_FORMAT_OBF, record);
    if (input->in_array && strchr("{],", *skip_blanks(line)))
        return read_record(records, line, OUTFLANK_FORMAT_JSON, record);
    if (may_be_header(records, line) && source_has_line(source, BRIEFLY)) {
        outflank_status status = read_header(&records->table, input, line, record);
        records->ended = status != OUTFLANK_OK && status != OUTFLANK_END;
        if (status != OUTFLANK_END)
            return records->ended ? status : OUTFLANK_END;
    }
    if (is_table_row(&records->table, line)) {
        record->format = OUTFLANK_FORMAT_TABLE;
        return read_table_row(&records->table, input, line, record);
    }
    fold_line(source);
    const char *content = skip_separators(line);
    bool marked = starts_comment(content);
    outflank_format format = marked ? recognise_false_comment(content) : recognise_line(line);
    if (marked && format == OUTFLANK_FORMAT_AUTO)
        return read_comment(records, content, record);
    if (source->cut && format != OUTFLANK_FORMAT_GGF && format != OUTFLANK_FORMAT_JSON)
        return record_refuse(record, OUTFLANK_ERROR_LIMIT, "the line is longer than %d bytes",
                             OUTFLANK_MAX_LINE_BYTES);
    if ((!*content && format == OUTFLANK_FORMAT_AUTO) || is_fence(content) ||
        (records->table.delimiter && is_frame(line)) || is_remark(input, content, format) ||
        (format == OUTFLANK_FORMAT_DIAGRAM && take_side_above(records, line)) ||
        take_title(records, content, format))
        return OUTFLANK_END;
    return read_record(records, line, format, record);
}

/* A finished game's result may be given as the discs on the board, without the empty squares. */
static void award_empties(outflank_record *record) {
    const outflank_position *end = &record->position;
    if (record->flags & OUTFLANK_RECORD_RESULT && outflank_game_over(end) &&
        record->result == count_bits(end->black) - count_bits(end->white))
        record->result = outflank_final_score(end) * (end->side == OUTFLANK_BLACK ? 1 : -1);
}

static outflank_status deliver(TextRecords *records, outflank_status status,
                               outflank_record *record) {
    Input *input = &records->input;
    if (input->side_above != ANY_SIDE) {
        if (status == OUTFLANK_OK && !(record->flags & OUTFLANK_RECORD_GAME) &&
            record->position.side != input->side_above)
            status =
                SYNTAX_ERROR(record, "%s is to move by the line above the board, and %s by its own",
                             side_name(input->side_above), side_name(record->position.side));
        if (record->format == OUTFLANK_FORMAT_DIAGRAM || record->line == records->side_line)
            record->line = records->side_line;
        input->side_above = ANY_SIDE;
    }
    award_empties(record);
    if (!records->has_record) {
        record->title_line = records->title_line;
        record->title_count = records->title_count;
    }
    if (records->table.note[0])
        memcpy(record->note, records->table.note, sizeof record->note);
    records->table.note[0] = '\0';
    records->has_record = true;
    input->blank_rows_above = 0;
    return status;
}

outflank_status text_records_next(TextRecords *records, outflank_record *record) {
    Input *input = &records->input;
    for (const char *line; !records->ended && (line = source_line(&input->source));) {
        record->line = input->source.line_number;
        bool is_blank = is_blank_row(line);
        outflank_status status = read_line(records, line, record);
        if (status != OUTFLANK_END)
            return deliver(records, status, record);
        input->blank_rows_above = is_blank ? input->blank_rows_above + 1 : 0;
    }
    if (input->side_above != ANY_SIDE && input->remarks != POS_REMARKS) {
        record->line = records->side_line;
        return deliver(records, SYNTAX_ERROR(record, "a side to move is given, but no board"),
                       record);
    }
    if (input->in_array) {
        input->in_array = false;
        record->line = input->source.line_number;
        return SYNTAX_ERROR(record, "the JSON array is cut short");
    }
    if (records->has_record || records->title_count == 0 || records->table.delimiter)
        return OUTFLANK_END;
    records->has_record = true; /* a title over nothing was no title */
    record->line = records->title_line;
    return refuse_text(record, records->title);
}
