/* The public reader: where the bytes come from, and whether they are text. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/sized.h"
#include "base/system.h"
#include "io/formats/records.h"
#include "io/formats/wthor.h"

/* How long a pipe may be silent before its writer is taken to be waiting. */
enum { PATIENCE_MILLISECONDS = 250 };

typedef enum Stage { STAGE_UNREAD, STAGE_TEXT, STAGE_WTHOR, STAGE_ENDED } Stage;

struct outflank_reader {
    Stage stage;
    outflank_position start;
    int descriptor;
    char *path;  /* if the reader opened the descriptor */
    Span memory; /* what is left of it */
    Wthor wthor;
    TextRecords text;
};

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

static bool descriptor_is_ready(void *user) {
    const outflank_reader *reader = user;
    return system_wait_for_input(reader->descriptor, PATIENCE_MILLISECONDS);
}

static bool descriptor_has_arrived(void *user) {
    const outflank_reader *reader = user;
    return system_wait_for_input(reader->descriptor, 0);
}

static bool always(void *user) {
    (void)user;
    return true;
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
    Input *input = &reader->text.input;
    input->format = (outflank_format)options->format;
    input->side = input->side_above = ANY_SIDE;
    input->source.ready = options->ready;
    input->source.arrived = options->arrived;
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
    if (options->encoding && !source_set_encoding(&input->source, options->encoding))
        return errno == ENOMEM ? OUTFLANK_ERROR_MEMORY : OUTFLANK_ERROR_UNSUPPORTED;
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
    memset(made, 0, offsetof(outflank_reader, text.input.source));
    source_init(&made->text.input.source, read, user);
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
        Source *source = &(*reader)->text.input.source;
        source->user = *reader;
        source->ready = read == read_memory ? always : descriptor_is_ready;
        source->arrived = read == read_memory ? always : descriptor_has_arrived;
    }
    return status;
}

outflank_status outflank_reader_open_descriptor(int descriptor,
                                                const outflank_reader_options *options,
                                                outflank_reader **reader) {
    outflank_status status = open_own(descriptor >= 0 ? read_descriptor : NULL, options, reader);
    if (status == OUTFLANK_OK)
        (*reader)->descriptor = descriptor;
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
    struct stat facts;
    bool is_folder = fstat(reader->descriptor, &facts) == 0 && S_ISDIR(facts.st_mode);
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
    source_release(&reader->text.input.source);
    free(reader->text.input.room);
    free(reader->path);
    free(reader);
}

static outflank_status choose_stage(outflank_reader *reader, outflank_record *record) {
    Source *source = &reader->text.input.source;
    outflank_format forced = reader->text.input.format;
    if (source->decodes && forced != OUTFLANK_FORMAT_WTHOR) {
        reader->stage = STAGE_TEXT;
        return OUTFLANK_OK;
    }
    size_t count;
    const unsigned char *first = source_peek(source, &count);
    if (forced == OUTFLANK_FORMAT_WTHOR ||
        (forced == OUTFLANK_FORMAT_AUTO && count > 0 && starts_wthor(first[0]))) {
        reader->stage = STAGE_WTHOR;
        return OUTFLANK_OK;
    }
    if (source_choose_encoding(source)) {
        reader->stage = STAGE_TEXT;
        return OUTFLANK_OK;
    }
    reader->stage = STAGE_ENDED;
    record->line = 1;
    return SYNTAX_ERROR(record,
                        "the input is neither text in UTF-8, UTF-16 or Latin-1 nor WTHOR "
                        "games; if it is compressed, unpack it first; else give its --encoding");
}

static outflank_status next_record(outflank_reader *reader, outflank_record *record) {
    Source *source = &reader->text.input.source;
    if (reader->stage == STAGE_ENDED)
        return OUTFLANK_END;
    outflank_status status =
        reader->stage == STAGE_UNREAD ? choose_stage(reader, record) : OUTFLANK_OK;
    if (reader->stage == STAGE_WTHOR)
        status = wthor_next(&reader->wthor, source, reader->path, record);
    else if (reader->stage == STAGE_TEXT)
        status = text_records_next(&reader->text, record);
    if (status == OUTFLANK_ERROR_MEMORY) /* the rest of this record could pass for others */
        reader->stage = STAGE_ENDED;
    if (!source->failure)
        return status;
    reader->stage = STAGE_ENDED;
    errno = source->failure;
    return record_refuse(record, OUTFLANK_ERROR_IO, "reading failed: %s",
                         strerror(source->failure));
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
    const Source *source = &reader->text.input.source;
    uint64_t waiting = (source->end - source->next) * (source->decodes ? source->unit : 1) +
                       source->undecoded_count + (source->held ? source->line_length : 0);
    return source->bytes_read > waiting ? source->bytes_read - waiting : 0;
}

outflank_status outflank_parse(const char *text, const outflank_reader_options *options,
                               outflank_record *record) {
    if (!text || !sized_valid(record))
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_reader *reader;
    outflank_status status = outflank_reader_open_memory(text, strlen(text), options, &reader);
    outflank_record own = {.size = sizeof own};
    outflank_record second = {.size = sizeof second};
    status = status == OUTFLANK_OK
                 ? next_record(reader, &own)
                 : record_refuse(&own, status, "%s", outflank_status_text(status));
    if (status == OUTFLANK_END)
        status = SYNTAX_ERROR(&own, "no position or game is given");
    else if (status == OUTFLANK_OK && next_record(reader, &second) != OUTFLANK_END)
        status = SYNTAX_ERROR(&own, "more than one position or game is given");
    outflank_reader_close(reader);
    sized_write(record, &own, sizeof own);
    return status;
}
