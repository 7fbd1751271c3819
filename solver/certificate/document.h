/* The text of a certificate: a first line, the records, and a last line that counts them. */
#ifndef OUTFLANK_CERTIFICATE_DOCUMENT_H
#define OUTFLANK_CERTIFICATE_DOCUMENT_H

#include "outflank/certificate.h"

struct outflank_certificate {
    char *bytes;
    size_t capacity;
    size_t length;
    size_t records_end; /* where the last line starts */
    uint64_t records;
    outflank_status status; /* of the draft: after a failure, it takes no more text */
};

/* A draft replaces the last line with more records. */
void draft_begin(outflank_certificate *certificate);

/* Adds a few words: less than 256 bytes. */
__attribute__((format(printf, 2, 3))) void draft_printf(outflank_certificate *certificate,
                                                        const char *format, ...);

/* Keeps the draft and its number of records, or drops it if its status is a failure. Returns that
 * status. */
outflank_status draft_end(outflank_certificate *certificate, uint64_t records);

#endif
