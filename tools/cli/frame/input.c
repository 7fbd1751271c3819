#include "frame/input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "frame/files.h"
#include "frame/selection.h"
#include "system/interrupt.h"
#include "system/report.h"

static struct {
    int format;
    const char *start, *side, *columns, *encoding;
    Selection selection;
    int empties;
} settings = {.empties = OUTFLANK_LAST_POSITION};

/* The reader is the judge of its own options. */
static bool parse_reader_option(const Option *option, const char *value) {
    const char **target = option->target;
    *target = value;
    outflank_reader_options options = {.size = sizeof options,
                                       .side = target == &settings.side ? value : NULL,
                                       .columns = target == &settings.columns ? value : NULL,
                                       .encoding = target == &settings.encoding ? value : NULL};
    outflank_reader *reader;
    outflank_status status = outflank_reader_open_memory("", 0, &options, &reader);
    outflank_reader_close(reader);
    if (status == OUTFLANK_OK || status == OUTFLANK_ERROR_MEMORY)
        return succeeded(status, "read the options");
    if (target == &settings.columns)
        return refuse_value(option, value,
                            "ROLE=NAME,... with the roles board, side, moves, id, "
                            "lower, upper and score, each at most once");
    return refuse_value(option, value,
                        target == &settings.side ? "X or O" : "a name that `iconv -l` lists");
}

/* The formats are in the order of outflank_format. */
const Option input_options[] = {
    OPTION_HEADING("Input"),
    CHOICE_OPTION("format",
                  "auto|obf|fen|moves|ggf|pgn|sgf|json|pos|diagram|wthor|table|hex|hex-msb|indexes|"
                  "tokens",
                  &settings.format, "Read the input as this (default: by its content)"),
    TEXT_OPTION("start", "POSITION", &settings.start, "Where transcripts start"),
    CUSTOM_OPTION("side", "X|O", parse_reader_option, &settings.side,
                  "The side to move, for positions that give none"),
    CUSTOM_OPTION("columns", "ROLE=NAME,...", parse_reader_option, &settings.columns,
                  "The columns or JSON members that hold the board, side, moves, id, the "
                  "known score, and the window's lower and upper"),
    CUSTOM_OPTION("encoding", "NAME", parse_reader_option, &settings.encoding,
                  "The input's encoding, such as latin1 or shift_jis (default: UTF-8, or as a "
                  "byte-order mark says)"),
    CUSTOM_OPTION("game", "N[-[M]]", parse_games, &settings.selection.games,
                  "Only these records of the input, counted from 1; N- is from N to the end"),
    TEXT_OPTION("player", "TEXT", &settings.selection.player,
                "Only the games in which a player's name holds this text"),
    END_OF_OPTIONS};

const Option empties_options[] = {
    OPTION_HEADING("Input"),
    INT_OPTION("empties", "N", &settings.empties, 0, 64,
               "Take each game where it has N empty squares (default: at its end)"),
    END_OF_OPTIONS};

struct Input {
    Arguments remaining;
    InputMode mode;
    Selection selection;
    outflank_position start;
    outflank_reader_options reader_options;
    uint64_t count;
    bool has_selected;
    uint64_t total_bytes, bytes_before_operand; /* the first is 0 if unknown */
    uint64_t bytes_left_out;                    /* by --game, at the start */

    const char *operand;
    uint64_t count_before_operand;
    outflank_reader *reader; /* null between operands */
    int descriptor;          /* of a pipe or a device; else -1 */
    int problems[ITEM_SKIPPED + 1];
};

int chosen_empties(void) {
    return settings.empties;
}

static bool read_start(outflank_position *start) {
    outflank_record record = {.size = sizeof record};
    outflank_status status = outflank_parse(settings.start, NULL, &record);
    if (status != OUTFLANK_OK)
        return fail(exit_code_for(status), "--start '%s': %s", settings.start, record.error);
    *start = record.position;
    return true;
}

static uint64_t total_bytes(Arguments operands) {
    uint64_t total = 0;
    for (int i = 0; i < operands.count; i++) {
        struct stat file;
        if (strcmp(operands.values[i], "-") == 0 ? fstat(STDIN_FILENO, &file) != 0
                                                 : stat(operands.values[i], &file) != 0)
            continue;
        if (!S_ISREG(file.st_mode))
            return 0;
        total += file.st_size;
    }
    return total;
}

Input *input_open(Arguments operands, InputMode mode) {
    outflank_position start = outflank_start_position();
    if (operands.count == 0) {
        fail(EXIT_BAD_INPUT, "no input: give a file, a position, moves, or - for standard input");
        return NULL;
    }
    if (settings.start && !read_start(&start))
        return NULL;
    Input *input = must_have(malloc(sizeof *input));
    *input = (Input){.remaining = operands,
                     .mode = mode,
                     .selection = settings.selection,
                     .start = start,
                     .descriptor = -1,
                     .total_bytes = total_bytes(operands)};
    input->reader_options =
        (outflank_reader_options){.size = sizeof input->reader_options,
                                  .format = settings.format,
                                  .start = settings.start ? &input->start : NULL,
                                  .side = settings.side,
                                  .columns = settings.columns,
                                  .encoding = settings.encoding};
    return input;
}

void input_select_all(Input *input) {
    input->selection = (Selection){0};
}

static void close_operand(Input *input) {
    input->bytes_before_operand += outflank_reader_offset(input->reader);
    outflank_reader_close(input->reader);
    input->reader = NULL;
    if (input->descriptor > STDIN_FILENO)
        close(input->descriptor);
    input->descriptor = -1;
}

void input_close(Input *input) {
    if (input)
        close_operand(input);
    free(input);
}

static const char *take_operand(Input *input) {
    input->remaining.count--;
    return *input->remaining.values++;
}

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

/* A position typed without quotes arrives as two operands. */
static bool side_follows(const Input *input) {
    const char *next = input->remaining.count > 0 ? input->remaining.values[0] : "";
    return strlen(input->operand) == 64 && strlen(next) == 1 && strchr("XxOo", *next) &&
           !exists(next);
}

static outflank_status read_literal(Input *input, outflank_record *record) {
    Text text = {0};
    text_add(&text, input->operand);
    if (side_follows(input))
        text_printf(&text, " %s", take_operand(input));
    outflank_reader_options options = input->reader_options;
    options.encoding = options.columns = NULL; /* they are about files */
    outflank_status status = outflank_parse(text.bytes, &options, record);
    text_free(&text);
    return status;
}

static ptrdiff_t read_stream(void *input, void *buffer, size_t capacity) {
    return interruptible_read(((Input *)input)->descriptor, buffer, capacity);
}

/* OUTFLANK_ERROR_IO leaves its cause in errno. */
static outflank_status open_reader(Input *input) {
    struct stat file;
    if (strcmp(input->operand, "-") == 0) {
        if (fstat(STDIN_FILENO, &file) == 0 && S_ISREG(file.st_mode))
            return outflank_reader_open_descriptor(STDIN_FILENO, &input->reader_options,
                                                   &input->reader);
        input->descriptor = STDIN_FILENO;
    } else if (stat(input->operand, &file) != 0 || S_ISREG(file.st_mode)) {
        return outflank_reader_open_path(input->operand, &input->reader_options, &input->reader);
    } else if (S_ISDIR(file.st_mode)) {
        errno = EISDIR;
    } else {
        input->descriptor = open_to_read(input->operand);
    }
    if (input->descriptor < 0)
        return OUTFLANK_ERROR_IO;
    return outflank_reader_open(read_stream, input, &input->reader_options, &input->reader);
}

/* Gives OUTFLANK_END if the operand's records are to come from its reader. */
static outflank_status begin_operand(Input *input, Item *item) {
    input->operand = take_operand(input);
    input->count_before_operand = input->count;
    memset(input->problems, 0, sizeof input->problems);
    item->record = (outflank_record){.size = sizeof item->record};
    item->literal = strcmp(input->operand, "-") != 0 && !exists(input->operand) &&
                    outflank_is_literal(input->operand);
    if (item->literal)
        return read_literal(input, &item->record);
    outflank_status status = open_reader(input);
    if (status == OUTFLANK_OK)
        return OUTFLANK_END;
    snprintf(item->record.error, sizeof item->record.error, "cannot open: %s",
             status == OUTFLANK_ERROR_IO ? strerror(errno) : outflank_status_text(status));
    close_operand(input);
    return status == OUTFLANK_ERROR_IO ? OUTFLANK_ERROR_ARGUMENT : status;
}

static outflank_status next_record(Input *input, Item *item) {
    outflank_status status = OUTFLANK_END;
    while (status == OUTFLANK_END && (input->reader || input->remaining.count > 0)) {
        if (!input->reader) {
            status = begin_operand(input, item);
            continue;
        }
        item->literal = false;
        item->record.size = sizeof item->record;
        status = outflank_reader_next(input->reader, &item->record);
        if (status != OUTFLANK_END)
            break;
        if (item->record.note[0])
            note("%s: %s", input->operand, item->record.note);
        /* An export that failed leaves an empty file, and silence would look like success. */
        if (input->count == input->count_before_operand && strcmp(input->operand, "-") != 0)
            note("%s holds no position or game", input->operand);
        close_operand(input);
    }
    return status;
}

static void set_kind(Input *input, Item *item, ItemKind kind) {
    item->kind = kind;
    input->problems[kind] += input->problems[kind] <= MAX_MESSAGES + 1;
    item->problem_number = input->problems[kind];
}

void skip_item(Input *input, Item *item, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item->record.error, sizeof item->record.error, format, arguments);
    va_end(arguments);
    set_kind(input, item, ITEM_SKIPPED);
}

/* Words before the first record could have been meant as one, so they are not dropped unseen. */
static void note_title(const Item *item) {
    Item title = *item;
    title.record.line = item->record.title_line;
    if (item->record.title_count == 1)
        report_item(&title, "taken for a title");
    else
        report_item(&title, "%d lines taken for a title", item->record.title_count);
}

/* By the bytes from the first selected record on, or by the selected numbers if those end sooner.
 */
static double share_done(Input *input) {
    const Range *games = &input->selection.games;
    uint64_t bytes = input->bytes_before_operand + outflank_reader_offset(input->reader);
    if (input->count < (uint64_t)games->first)
        input->bytes_left_out = bytes;
    if (bytes <= input->bytes_left_out || bytes > input->total_bytes)
        return 0;
    double by_bytes = (double)(bytes - input->bytes_left_out) /
                      (double)(input->total_bytes - input->bytes_left_out);
    double by_numbers = games->last ? (double)(input->count - games->first + 1) /
                                          (double)(games->last - games->first + 1)
                                    : 0;
    return by_bytes > by_numbers ? by_bytes : by_numbers;
}

static bool next_selected(Input *input, Item *item) {
    const Selection *selection = &input->selection;
    while (!interrupted() &&
           (!selection->games.last || input->count < (uint64_t)selection->games.last)) {
        item->status = next_record(input, item);
        /* An interrupted read may have cut a record short. */
        if (item->status == OUTFLANK_END || interrupted())
            break;
        item->index = ++input->count;
        item->operand = input->operand;
        item->share = share_done(input);
        if (item->record.title_count > 0)
            note_title(item);
        if (item->record.note[0])
            report_item(item, "%s", item->record.note);
        if (is_selected(selection, item->index, &item->record, item->status != OUTFLANK_OK))
            return input->has_selected = true;
    }
    if (!input->has_selected && !interrupted() && (selection->games.first || selection->player))
        fail(EXIT_BAD_INPUT, "%s selects none of the %" PRIu64 " records read",
             selection->player ? "--player" : "--game", input->count);
    input->has_selected = true;
    return false;
}

bool input_next(Input *input, Item *item) {
    if (!next_selected(input, item))
        return false;
    set_kind(input, item, item->status == OUTFLANK_OK ? ITEM_GOOD : ITEM_BAD);
    if (item->kind == ITEM_GOOD && input->mode == INPUT_POSITIONS &&
        outflank_record_select(&item->record, settings.empties) == OUTFLANK_END)
        skip_item(input, item, "the game never has %d empty squares", settings.empties);
    return true;
}
