#include "certificate/document.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char first_line[] = "outflank certificate 1\n";

/* Room for the last line is always kept, so that dropping a draft cannot fail. */
enum { FIRST_LINE_BYTES = sizeof first_line - 1, LAST_LINE_ROOM = 32 };

static void draft_add(outflank_certificate *certificate, const char *bytes, size_t length) {
    size_t needed = certificate->length + length + LAST_LINE_ROOM;
    if (certificate->status == OUTFLANK_OK && needed > OUTFLANK_MAX_CERTIFICATE_BYTES)
        certificate->status = OUTFLANK_ERROR_LIMIT;
    if (certificate->status != OUTFLANK_OK)
        return;
    if (needed > certificate->capacity) {
        size_t capacity = needed + needed / 2;
        char *grown = realloc(certificate->bytes, capacity);
        if (!grown) {
            certificate->status = OUTFLANK_ERROR_MEMORY;
            return;
        }
        certificate->bytes = grown;
        certificate->capacity = capacity;
    }
    memcpy(certificate->bytes + certificate->length, bytes, length);
    certificate->length += length;
}

void draft_begin(outflank_certificate *certificate) {
    certificate->length = certificate->records_end;
    certificate->status = OUTFLANK_OK;
}

void draft_printf(outflank_certificate *certificate, const char *format, ...) {
    char words[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    draft_add(certificate, words, strlen(words));
}

outflank_status draft_end(outflank_certificate *certificate, uint64_t records) {
    if (certificate->status == OUTFLANK_OK) {
        certificate->records_end = certificate->length;
        certificate->records += records;
    }
    char *last_line = certificate->bytes + certificate->records_end;
    snprintf(last_line, LAST_LINE_ROOM, "end %" PRIu64 "\n", certificate->records);
    certificate->length = certificate->records_end + strlen(last_line);
    return certificate->status;
}

outflank_status outflank_certificate_create(outflank_certificate **created) {
    if (!created)
        return OUTFLANK_ERROR_ARGUMENT;
    *created = NULL;
    outflank_certificate *certificate = calloc(1, sizeof *certificate);
    if (certificate)
        draft_add(certificate, first_line, FIRST_LINE_BYTES);
    if (!certificate || !certificate->bytes) {
        free(certificate);
        return OUTFLANK_ERROR_MEMORY;
    }
    *created = certificate;
    return draft_end(certificate, 0);
}

void outflank_certificate_destroy(outflank_certificate *certificate) {
    if (certificate)
        free(certificate->bytes);
    free(certificate);
}

outflank_status outflank_certificate_append(outflank_certificate *certificate,
                                            const outflank_certificate *other) {
    if (!certificate || !other || certificate == other)
        return OUTFLANK_ERROR_ARGUMENT;
    draft_begin(certificate);
    draft_add(certificate, other->bytes + FIRST_LINE_BYTES, other->records_end - FIRST_LINE_BYTES);
    return draft_end(certificate, other->records);
}

const char *outflank_certificate_text(const outflank_certificate *certificate, size_t *length) {
    if (length)
        *length = certificate ? certificate->length : 0;
    return certificate ? certificate->bytes : NULL;
}
