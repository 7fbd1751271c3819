/* The public reader: where the bytes come from, and whether they are text. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/sized.h"
#include "base/system.h"
#include "io/formats/parsers.h"
#include "io/formats/wthor.h"

typedef enum Stage { STAGE_UNREAD, STAGE_TEXT, STAGE_WTHOR, STAGE_ENDED } Stage;

struct outflank_reader {
    Stage stage;
    outflank_position start;
    int descriptor;
    char *path;  /* if the reader opened the descriptor */
    Span memory; /* what is left of it */
    Wthor wthor;
    Input input;
};

static const char *const format_names[] = {
    "auto", "obf",     "fen",   "moves", "ggf", "pgn",     "sgf",     "json",
    "pos",  "diagram", "wthor", "table", "hex", "hex-msb", "indexes", "tokens"};

const char *outflank_format_name(outflank_format format) {
    return (size_t)format < COUNT(format_names) ? format_names[format] : NULL;
}

outflank_status outflank_format_from_name(const char *name, outflank_format *format) {
    for (size_t i = 0; name && format && i < COUNT(format_names); i++)
        if (span_is(span_of(name), format_names[i])) {
            *format = (outflank_format)i;
            return OUTFLANK_OK;
        }
    return OUTFLANK_ERROR_ARGUMENT;
}

bool outflank_wait_for_input(int descriptor, int milliseconds) {
    return system_wait_for_input(descriptor, milliseconds);
}

static ptrdiff_t read_descriptor(void *user, void *buffer, size_t capacity) {
    const outflank_reader *reader = user;
    for (;;) {
        ssize_t count = read(reader->descriptor, buffer, capacity);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN))
            return count;
        system_wait_for_input(reader->descriptor, -1);
    }
}

static ptrdiff_t read_memory(void *user, void *buffer, size_t capacity) {
    Span *memory = &((outflank_reader *)user)->memory;
    size_t count = memory->length < capacity ? memory->length : capacity;
    if (count > 0) {
        memcpy(buffer, memory->text, count);
        *memory = (Span){memory->text + count, memory->length - count};
    }
    return (ptrdiff_t)count;
}

static outflank_status take_options(outflank_reader *reader,
                                    const outflank_reader_options *options) {
    Input *input = &reader->input;
    input->format = (outflank_format)options->format;
    input->side = input->side_above = ANY_SIDE;
    if (options->wthor_players)
        reader->wthor.players.file = (Span){options->wthor_players, options->wthor_players_size};
    if (options->wthor_tournaments)
        reader->wthor.tournaments.file =
            (Span){options->wthor_tournaments, options->wthor_tournaments_size};
    const char *side_end = options->side ? scan_side(options->side, &input->side) : "";
    if (!outflank_format_name(input->format) || !side_end || *side_end ||
        (options->columns && !columns_parse(&input->columns, options->columns)))
        return OUTFLANK_ERROR_ARGUMENT;
    if (options->start) {
        if (outflank_check_position(options->start) != OUTFLANK_OK)
            return OUTFLANK_ERROR_POSITION;
        reader->start = *options->start;
        input->start = &reader->start;
    }
    if (!stream_set_encoding(&input->source.stream,
                             options->encoding ? options->encoding : "UTF-8"))
        return errno == ENOMEM || !options->encoding ? OUTFLANK_ERROR_MEMORY
                                                     : OUTFLANK_ERROR_UNSUPPORTED;
    return OUTFLANK_OK;
}

outflank_status outflank_reader_open(outflank_read_callback read, void *user,
                                     const outflank_reader_options *options,
                                     outflank_reader **reader) {
    if (reader)
        *reader = NULL;
    outflank_reader_options own;
    if (!reader || !read || !sized_read(&own, sizeof own, options))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_reader *made = malloc(sizeof *made);
    if (!made)
        return OUTFLANK_ERROR_MEMORY;
    memset(made, 0, offsetof(outflank_reader, input.source.text));
    made->input.source.stream.read = read;
    made->input.source.stream.user = user;
    made->input.source.is_live = true;
    outflank_status status = take_options(made, &own);
    if (status == OUTFLANK_OK)
        *reader = made;
    else
        free(made);
    return status;
}

/* For a source whose state is in the reader itself. */
static outflank_status open_own(outflank_read_callback read, const outflank_reader_options *options,
                                outflank_reader **reader) {
    outflank_status status = outflank_reader_open(read, NULL, options, reader);
    if (status == OUTFLANK_OK) {
        (*reader)->input.source.stream.user = *reader;
        (*reader)->input.source.is_live = false;
    }
    return status;
}

/* Returns whether the descriptor is a folder's. */
static bool take_descriptor(outflank_reader *reader, int descriptor) {
    struct stat facts = {0};
    reader->descriptor = descriptor;
    reader->input.source.is_live = fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode);
    return S_ISDIR(facts.st_mode);
}

outflank_status outflank_reader_open_descriptor(int descriptor,
                                                const outflank_reader_options *options,
                                                outflank_reader **reader) {
    outflank_status status = open_own(descriptor >= 0 ? read_descriptor : NULL, options, reader);
    if (status == OUTFLANK_OK)
        take_descriptor(*reader, descriptor);
    return status;
}

outflank_status outflank_reader_open_memory(const void *bytes, size_t length,
                                            const outflank_reader_options *options,
                                            outflank_reader **reader) {
    outflank_status status = open_own(bytes || !length ? read_memory : NULL, options, reader);
    if (status == OUTFLANK_OK)
        (*reader)->memory = (Span){bytes, length};
    return status;
}

static outflank_status open_file(outflank_reader *reader, const char *path) {
    reader->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (reader->descriptor < 0)
        return OUTFLANK_ERROR_IO;
    bool is_folder = take_descriptor(reader, reader->descriptor);
    reader->path = is_folder ? NULL : strdup(path);
    if (reader->path)
        return OUTFLANK_OK;
    close(reader->descriptor);
    errno = is_folder ? EISDIR : ENOMEM;
    return is_folder ? OUTFLANK_ERROR_IO : OUTFLANK_ERROR_MEMORY;
}

outflank_status outflank_reader_open_path(const char *path, const outflank_reader_options *options,
                                          outflank_reader **reader) {
    outflank_status status = open_own(path ? read_descriptor : NULL, options, reader);
    if (status == OUTFLANK_OK && (status = open_file(*reader, path)) != OUTFLANK_OK) {
        int cause = errno;
        outflank_reader_close(*reader);
        *reader = NULL;
        errno = cause;
    }
    return status;
}

void outflank_reader_close(outflank_reader *reader) {
    if (!reader)
        return;
    if (reader->path)
        close(reader->descriptor);
    wthor_release(&reader->wthor);
    input_release(&reader->input);
    free(reader->path);
    free(reader);
}

static outflank_status next_record(outflank_reader *reader, outflank_record *record) {
    Stream *stream = &reader->input.source.stream;
    outflank_format named = reader->input.format;
    if (reader->stage == STAGE_ENDED)
        return OUTFLANK_END;
    if (reader->stage == STAGE_UNREAD) {
        bool is_wthor =
            named == OUTFLANK_FORMAT_AUTO ? starts_wthor(stream) : named == OUTFLANK_FORMAT_WTHOR;
        reader->stage = is_wthor ? STAGE_WTHOR : STAGE_TEXT;
        stream_obey_mark(stream);
    }
    outflank_status status = reader->stage == STAGE_WTHOR
                                 ? wthor_next(&reader->wthor, stream, reader->path, record)
                                 : read_text_record(&reader->input, record);
    if (status == OUTFLANK_ERROR_MEMORY || stream->failure)
        reader->stage = STAGE_ENDED; /* the rest of this record could pass for others */
    if (!stream->failure)
        return status;
    errno = stream->failure;
    return refuse(record, OUTFLANK_ERROR_IO, "reading failed: %s", strerror(stream->failure));
}

outflank_status outflank_reader_next(outflank_reader *reader, outflank_record *record) {
    if (!reader || !sized_valid(record))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_record own = {.size = sizeof own};
    outflank_status status = next_record(reader, &own);
    sized_write(record, &own, sizeof own);
    return status;
}

uint64_t outflank_reader_offset(const outflank_reader *reader) {
    if (!reader)
        return 0;
    const Source *source = &reader->input.source;
    const Stream *stream = &source->stream;
    uint64_t decoded = source->end - source->next + (source->held ? source->line_length : 0);
    uint64_t waiting = decoded * stream->unit + (stream->end - stream->next);
    return stream->bytes_read > waiting ? stream->bytes_read - waiting : 0;
}

outflank_status outflank_parse(const char *text, const outflank_reader_options *options,
                               outflank_record *record) {
    if (!text || !sized_valid(record))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_reader *reader;
    outflank_status status = outflank_reader_open_memory(text, strlen(text), options, &reader);
    outflank_record own = {.size = sizeof own};
    outflank_record second = {.size = sizeof second};
    status = status == OUTFLANK_OK ? next_record(reader, &own)
                                   : refuse(&own, status, "%s", outflank_status_text(status));
    if (status == OUTFLANK_END)
        status = SYNTAX_ERROR(&own, "no position or game is given");
    else if (status == OUTFLANK_OK && next_record(reader, &second) != OUTFLANK_END)
        status = SYNTAX_ERROR(&own, "more than one position or game is given");
    outflank_reader_close(reader);
    sized_write(record, &own, sizeof own);
    return status;
}
