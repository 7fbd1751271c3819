/* Splits a text into records. Every line is read by a parser, is one of the few kinds that hold
 * nothing, is reported as unread, or is an error. */
#include "io/formats/parsers.h"
#include "io/formats/saved_games.h"

enum { MOST_TITLE_LINES = 5 };

#define ONLY_GOOD_RECORDS "in such text only the good records are read"

static Parser *const parsers[] = {
    [OUTFLANK_FORMAT_OBF] = read_position_line, [OUTFLANK_FORMAT_POS] = read_position_line,
    [OUTFLANK_FORMAT_FEN] = read_fen,           [OUTFLANK_FORMAT_MOVES] = read_transcript,
    [OUTFLANK_FORMAT_GGF] = read_tree,          [OUTFLANK_FORMAT_SGF] = read_tree,
    [OUTFLANK_FORMAT_PGN] = read_pgn,           [OUTFLANK_FORMAT_JSON] = read_json,
    [OUTFLANK_FORMAT_DIAGRAM] = read_diagram,   [OUTFLANK_FORMAT_TABLE] = read_table_row,
    [OUTFLANK_FORMAT_HEX] = read_hex,           [OUTFLANK_FORMAT_HEX_MSB] = read_hex,
    [OUTFLANK_FORMAT_INDEXES] = read_numbers,   [OUTFLANK_FORMAT_TOKENS] = read_numbers};

static outflank_status read_as(outflank_format format, Input *input, const char *line,
                               outflank_record *record) {
    record->format = format;
    input->remarks = NO_REMARKS;
    input->in_prose = false;
    input->in_array &= format == OUTFLANK_FORMAT_JSON;
    if (format != OUTFLANK_FORMAT_DIAGRAM)
        input->last_letters = NO_LETTERS;
    if (format != OUTFLANK_FORMAT_MOVES)
        input->open_game.moves = 0;
    outflank_status status = parsers[format](input, &line, record);
    return status == OUTFLANK_OK ? take_rest(input, line, record) : status;
}

/* Whether the named format, if any, leaves open what a line is. Bitboards and numbers may be the
 * fields of a table or of JSON. */
static bool may_have_fields(outflank_format named) {
    return named == OUTFLANK_FORMAT_AUTO || named >= OUTFLANK_FORMAT_TABLE;
}

static outflank_format choose_format(outflank_format named, outflank_format seen) {
    bool is_set_up_game = named == OUTFLANK_FORMAT_MOVES && seen == OUTFLANK_FORMAT_OBF;
    bool is_object = may_have_fields(named) && seen == OUTFLANK_FORMAT_JSON;
    return named == OUTFLANK_FORMAT_AUTO || is_set_up_game || is_object ? seen : named;
}

/* A Markdown fence or rule, or what the record above may have under it. */
static bool is_decoration(Input *input, const char *line, outflank_format seen) {
    const char *content = skip_separators(line);
    const char *language = after_prefix(content, "```");
    if ((language && !*skip_blanks(language + strspn(language, "abcdefghijklmnopqrstuvwxyz"))) ||
        (input->table.delimiter && is_frame(line)) || (input->remarks && is_caption(content)))
        return true;
    bool is_tag = input->remarks && is_sensei_tag(content);
    if (!is_tag && input->remarks != FREE_TEXT)
        return false;
    if (strspn(content, "01") == 64 && !*skip_separators(content + 64))
        return true; /* the masks of some .pos files */
    if (!is_tag && (seen != OUTFLANK_FORMAT_AUTO || has_trace_of_record(content)))
        return false;
    input->remarks = FREE_TEXT;
    note_unread(input, "lines", span_of(content));
    return true;
}

/* "Black to move" on a line of its own is about the record under it. */
static bool take_side_above(Input *input, const char *line) {
    bool may_be = may_have_fields(input->format) || input->format == OUTFLANK_FORMAT_DIAGRAM;
    if (!may_be || input->side_above != ANY_SIDE || !gives_only_side(line, &input->side_above))
        return false;
    input->side_line = input->source.line_number;
    return true;
}

static outflank_status check_late_side(Input *input, int side, outflank_record *record) {
    input->remarks = FREE_TEXT;
    if (side == input->side)
        return OUTFLANK_END;
    return SYNTAX_ERROR(record,
                        "%s is to move by this line, but the board above was taken with %s to "
                        "move, as a pipe does not wait; give --format pos to have this line read",
                        side_name(side), side_name(input->side));
}

/* A format of lines that is named has no titles, but for the count that heads Zebra's openings. */
static bool allows_title(outflank_format named, const char *content) {
    if (named == OUTFLANK_FORMAT_MOVES)
        return !*skip_blanks(skip_digits(content));
    bool may_be_numbers = named >= OUTFLANK_FORMAT_HEX && (is_digit(*content) || *content == '[');
    return may_have_fields(named) && !may_be_numbers;
}

/* Titles come before the first record and look like none. */
static bool take_title(Input *input, const char *content, outflank_format seen) {
    Preamble *preamble = &input->preamble;
    if (preamble->is_over || preamble->is_refused || input->text_lines == MOST_TITLE_LINES ||
        input->table.delimiter || !allows_title(input->format, content))
        return false;
    size_t rule = strspn(content, "-*=_.+ \t");
    Row row;
    bool is_underline =
        input->text_lines && !content[rule] && rule != 64 && !scan_row(content, &row);
    if (!is_underline && (seen != OUTFLANK_FORMAT_AUTO || has_trace_of_record(content)))
        return false;
    if (preamble->title_count++ == 0) {
        preamble->title_line = input->source.line_number;
        preamble->title = excerpt_of(span_of(content));
    }
    input->text_lines++;
    return true;
}

static outflank_status refuse_foreign(Input *input, const char *text, outflank_record *record) {
    input->is_foreign = true;
    return SYNTAX_ERROR(record, "'%s' is not a position (64 squares and a side) or a game",
                        EXCERPT(text));
}

/* Then the input is a letter or a program, say, and has had its one error. */
static bool is_mostly_text(const Input *input) {
    return input->text_lines > MOST_TITLE_LINES && input->text_lines > input->good_records;
}

/* Prose between records is one error, unless each line may be a question that awaits its answer. */
static outflank_status refuse_words(Input *input, const char *text, outflank_record *record) {
    bool is_prose = is_sentence(text) || (input->in_prose && !has_trace_of_record(text));
    if (!input->preamble.is_over ||
        !(is_mostly_text(input) || (is_prose && !input->source.is_live)))
        return refuse_foreign(input, text, record);
    input->text_lines++;
    if (input->in_prose)
        return OUTFLANK_END;
    input->in_prose = true;
    return SYNTAX_ERROR(record, "'%s' is not a position or a game; " ONLY_GOOD_RECORDS,
                        EXCERPT(text));
}

/* Control characters open it, or zero bytes pad it. */
static bool is_binary(const char *line, bool is_first) {
    for (int i = 0; is_first && i < 4 && line[i]; i++)
        if ((unsigned char)line[i] < ' ' && !is_blank(line[i]))
            return true;
    return strstr(line, "\1\1\1\1") != NULL;
}

/* What cannot be a text of records, by a line before the first. It ends the input. */
static outflank_status check_start(Input *input, const char *line, outflank_record *record) {
    outflank_status status = OUTFLANK_OK;
    if (is_binary(line, input->source.line_number == 1))
        status = SYNTAX_ERROR(record, "the input is neither text in this encoding nor WTHOR games: "
                                      "if it is compressed, unpack it first; give --encoding for "
                                      "text such as UTF-16 with no mark");
    if (after_prefix(skip_blanks(line), "# | depth|score|"))
        status = SYNTAX_ERROR(record, "this is a table of Edax's output; it holds no positions");
    input->ended = status != OUTFLANK_OK;
    return status;
}

/* Reads a line that is no part of a table or of a JSON array. */
static outflank_status read_typed_line(Input *input, const char *line, outflank_record *record) {
    fold_line(&input->source);
    const char *content = skip_separators(line);
    if (is_comment(content) || (!*content && (!strchr(line, '|') || !is_bare_row(line))))
        return OUTFLANK_END;
    int side;
    if (input->remarks == LATE_SIDE && gives_only_side(line, &side))
        return check_late_side(input, side, record);
    outflank_format seen = recognise_line(line);
    if (seen == OUTFLANK_FORMAT_AUTO && check_for_lost_board(line, record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_SYNTAX;
    if (is_decoration(input, line, seen) || take_title(input, content, seen) ||
        (seen == OUTFLANK_FORMAT_DIAGRAM && take_side_above(input, line)))
        return OUTFLANK_END;
    outflank_format format = choose_format(input->format, seen);
    if (format != OUTFLANK_FORMAT_JSON && !input->table.delimiter && input->columns.any) {
        input->ended = true;
        return SYNTAX_ERROR(record, "no header above this line has the names that --columns gives");
    }
    if (format == OUTFLANK_FORMAT_TABLE) {
        input->is_foreign = true;
        return SYNTAX_ERROR(record, "this is not a row under a header such as board,side");
    }
    return format == OUTFLANK_FORMAT_AUTO ? refuse_words(input, content, record)
                                          : read_as(format, input, line, record);
}

/* Gives OUTFLANK_END if the line starts no record. */
static outflank_status read_line(Input *input, const char *line, outflank_record *record) {
    const Source *source = &input->source;
    outflank_format named = input->format;
    char first = *skip_blanks(line);
    if (!input->preamble.is_over && check_start(input, line, record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_SYNTAX;
    if (input->in_array && (!first || is_one_of(first, "{],")))
        return read_as(OUTFLANK_FORMAT_JSON, input, line, record);
    if (source->cut && !find_tree(line) && !(first == '[' && starts_json(line)))
        return TOO_LONG(record, "the line", OUTFLANK_MAX_LINE_BYTES);
    if (named <= OUTFLANK_FORMAT_OBF && source->plain && !input->table.delimiter &&
        !input->columns.any && starts_usual_board(line))
        return read_as(OUTFLANK_FORMAT_OBF, input, line, record);
    if (first != '{' && (may_have_fields(named) || named <= OUTFLANK_FORMAT_MOVES)) {
        outflank_status status = read_header(input, &line, record);
        if (status != OUTFLANK_END)
            return status == OUTFLANK_OK ? OUTFLANK_END : status;
    }
    return is_table_row(&input->table, line) ? read_as(OUTFLANK_FORMAT_TABLE, input, line, record)
                                             : read_typed_line(input, line, record);
}

/* Text in no known format gets one error, and not one for each line. Once there is more of it than
 * a title could be, lines that merely resemble records belong to it too. */
static bool is_refused_already(Input *input, outflank_status status, outflank_record *record) {
    Preamble *preamble = &input->preamble;
    bool is_foreign = input->is_foreign;
    input->is_foreign = false;
    if (preamble->is_over)
        return false;
    input->text_lines += is_foreign;
    bool is_long = is_mostly_text(input);
    if (status == OUTFLANK_OK || status == OUTFLANK_ERROR_MEMORY || !(is_foreign || is_long)) {
        preamble->is_over = true;
        return false;
    }
    if (preamble->is_refused)
        return true;
    preamble->is_refused = true;
    if (is_long) {
        record->line = preamble->title_line;
        preamble->title_count = 0;
        SYNTAX_ERROR(record,
                     "'%s' is not a position or a game, and what follows is in no known format "
                     "either; " ONLY_GOOD_RECORDS,
                     preamble->title.text);
    }
    return false;
}

static outflank_status check_side_above(Input *input, outflank_status status,
                                        outflank_record *record) {
    int side = input->side_above;
    input->side_above = ANY_SIDE;
    if (record->format == OUTFLANK_FORMAT_DIAGRAM)
        record->line = input->side_line;
    if (status != OUTFLANK_OK || side == record->position.side || side == record->start.side)
        return status;
    return SYNTAX_ERROR(record, "%s is to move by the line above the board, and %s by its own",
                        side_name(side), side_name(record->position.side));
}

/* What the last lines left open. */
static outflank_status check_end(Input *input, outflank_record *record) {
    Preamble *preamble = &input->preamble;
    input->ended = true;
    if (is_mostly_text(input))
        return OUTFLANK_END;
    record->line = input->source.line_number;
    if (input->side_above != ANY_SIDE) {
        record->line = input->side_line;
        return SYNTAX_ERROR(record, "a side to move is given, but no board");
    }
    if (input->in_array)
        return SYNTAX_ERROR(record, "the JSON array is cut short");
    if (preamble->title_count == 0 || input->table.delimiter)
        return OUTFLANK_END;
    record->line = preamble->title_line; /* a title over nothing was no title */
    preamble->title_count = 0;
    return refuse_foreign(input, preamble->title.text, record);
}

static outflank_status next_record(Input *input, outflank_record *record) {
    if (input->postponed.error[0]) {
        *record = input->postponed;
        input->postponed.error[0] = '\0';
        return OUTFLANK_ERROR_SYNTAX;
    }
    for (const char *line; !input->ended && (line = source_line(&input->source));) {
        record->line = input->source.line_number;
        record->format = OUTFLANK_FORMAT_AUTO;
        bool is_blank = is_blank_row(line);
        bool is_quiet = is_mostly_text(input);
        outflank_status status = read_line(input, line, record);
        input->blank_rows_above =
            is_blank && status == OUTFLANK_END ? input->blank_rows_above + 1 : 0;
        if (status == OUTFLANK_END)
            continue;
        if (input->side_above != ANY_SIDE)
            status = check_side_above(input, status, record);
        input->good_records += status == OUTFLANK_OK;
        is_quiet &= status != OUTFLANK_OK && status != OUTFLANK_ERROR_MEMORY;
        if (!is_refused_already(input, status, record) && !is_quiet)
            return status;
        *record = (outflank_record){.size = record->size};
    }
    return input->ended ? OUTFLANK_END : check_end(input, record);
}

static void write_note(Input *input, outflank_record *record) {
    const char *const names[] = {record->id,         record->name,  record->black_name,
                                 record->white_name, record->event, record->date};
    const char *advice =
        AFTER_ANY(input->note, "columns", "members") ? "; give --columns to read one" : "";
    const char *spoiled = "";
    for (size_t i = 0; i < COUNT(names) && !input->has_spoiled_name; i++)
        if (names[i][0] && strstr(names[i], REPLACEMENT_CHARACTER)) {
            input->has_spoiled_name = true;
            spoiled = "a name is not valid in this encoding";
            advice = "; give --encoding, such as latin1";
        }
    const char *joint = *input->note && *spoiled ? "; " : "";
    if (*advice || *input->note)
        stpcpy(stpcpy(stpcpy(stpcpy(record->note, input->note), joint), spoiled), advice);
    input->note[0] = '\0';
}

outflank_status read_text_record(Input *input, outflank_record *record) {
    outflank_status status = next_record(input, record);

    /* A finished game's result may be given without the empty squares. */
    const outflank_position *end = &record->position;
    if (record->flags & OUTFLANK_RECORD_RESULT && outflank_game_over(end) &&
        record->result == count_bits(end->black) - count_bits(end->white))
        record->result = outflank_final_score(end) * (end->side == OUTFLANK_BLACK ? 1 : -1);

    record->title_count = input->preamble.title_count;
    record->title_line = record->title_count ? input->preamble.title_line : 0;
    input->preamble.title_count = 0;
    write_note(input, record);
    return status;
}
