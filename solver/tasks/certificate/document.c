#include "tasks/certificate/document.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/stored/kinds.h"

static const char first_line[] = "outflank certificate 2\n";

/* In memory, room for the last line is always kept, so that dropping a draft cannot fail. */
enum { FIRST_LINE_BYTES = sizeof first_line - 1, LAST_LINE_ROOM = 32 };

static outflank_status add_in_memory(outflank_certificate *certificate, const char *bytes,
                                     size_t length) {
    uint64_t needed = certificate->length + length + LAST_LINE_ROOM;
    if (needed > OUTFLANK_MAX_CERTIFICATE_BYTES)
        return OUTFLANK_ERROR_LIMIT;
    if (needed > certificate->capacity) {
        size_t capacity = (size_t)(needed + needed / 2);
        char *grown = realloc(certificate->bytes, capacity);
        if (!grown)
            return OUTFLANK_ERROR_MEMORY;
        certificate->bytes = grown;
        certificate->capacity = capacity;
    }
    memcpy(certificate->bytes + certificate->length, bytes, length);
    return OUTFLANK_OK;
}

void draft_add(outflank_certificate *certificate, const char *bytes, size_t length) {
    if (certificate->status != OUTFLANK_OK)
        return;
    if (!certificate->partial)
        certificate->status = add_in_memory(certificate, bytes, length);
    else if (!partial_file_write(certificate->partial, bytes, length))
        certificate->status = OUTFLANK_ERROR_IO;
    certificate->length += length;
}

void draft_begin(outflank_certificate *certificate) {
    bool is_there = !certificate->partial || certificate->length == certificate->records_end ||
                    partial_file_rewind(certificate->partial, certificate->records_end);
    certificate->length = certificate->records_end;
    certificate->status = is_there ? OUTFLANK_OK : OUTFLANK_ERROR_IO;
}

int draft_earlier_move(outflank_certificate *certificate) {
    const char *old = certificate->partial ? partial_file_peek(certificate->partial, 2) : NULL;
    return old && old[0] >= 'a' && old[0] <= 'h' && old[1] >= '1' && old[1] <= '8'
               ? 8 * (old[1] - '1') + old[0] - 'a'
               : OUTFLANK_NO_MOVE;
}

static size_t print_last_line(const outflank_certificate *certificate, char *line) {
    return (size_t)snprintf(line, LAST_LINE_ROOM, "end %" PRIu64 "\n", certificate->records);
}

outflank_status draft_end(outflank_certificate *certificate, uint64_t records) {
    if (certificate->status == OUTFLANK_OK) {
        certificate->records_end = certificate->length;
        certificate->records += records;
    }
    if (certificate->bytes)
        certificate->length =
            certificate->records_end +
            print_last_line(certificate, certificate->bytes + certificate->records_end);
    return certificate->status;
}

static outflank_status make_certificate(const char *path, outflank_certificate **made) {
    *made = NULL;
    outflank_certificate *certificate = calloc(1, sizeof *certificate);
    if (!certificate)
        return OUTFLANK_ERROR_MEMORY;
    if (path)
        certificate->status = partial_file_open(path, &certificate->partial);
    draft_add(certificate, first_line, FIRST_LINE_BYTES);
    outflank_status status = draft_end(certificate, 0);
    if (status == OUTFLANK_OK)
        *made = certificate;
    else
        outflank_certificate_destroy(certificate);
    return status;
}

outflank_status outflank_certificate_create(outflank_certificate **created) {
    return created ? make_certificate(NULL, created) : OUTFLANK_ERROR_ARGUMENT;
}

outflank_status outflank_certificate_open(const char *path, outflank_certificate **opened) {
    if (!path || !opened)
        return OUTFLANK_ERROR_ARGUMENT;
    if (!stored_in_the_way(path, STORED_CERTIFICATE))
        return make_certificate(path, opened);
    *opened = NULL;
    errno = EEXIST;
    return OUTFLANK_ERROR_IO;
}

outflank_status outflank_certificate_finish(outflank_certificate *certificate) {
    if (!certificate || !certificate->partial)
        return certificate ? OUTFLANK_OK : OUTFLANK_ERROR_ARGUMENT;
    char line[LAST_LINE_ROOM];
    draft_begin(certificate);
    draft_add(certificate, line, print_last_line(certificate, line));
    return certificate->status == OUTFLANK_OK && partial_file_finish(certificate->partial)
               ? OUTFLANK_OK
               : OUTFLANK_ERROR_IO;
}

void outflank_certificate_destroy(outflank_certificate *certificate) {
    if (!certificate)
        return;
    free(certificate->bytes);
    partial_file_close(certificate->partial);
    free(certificate);
}

outflank_status outflank_certificate_append(outflank_certificate *certificate,
                                            const outflank_certificate *other) {
    if (!certificate || !other || certificate == other || other->partial)
        return OUTFLANK_ERROR_ARGUMENT;
    draft_begin(certificate);
    draft_add(certificate, other->bytes + FIRST_LINE_BYTES,
              (size_t)other->records_end - FIRST_LINE_BYTES);
    return draft_end(certificate, other->records);
}

const char *outflank_certificate_text(const outflank_certificate *certificate, size_t *length) {
    const char *text = certificate ? certificate->bytes : NULL;
    if (length)
        *length = text ? (size_t)certificate->length : 0;
    return text;
}
