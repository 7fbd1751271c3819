/* The text of a certificate: a first line, the records, and a last line that counts them. */
#ifndef OUTFLANK_CERTIFICATE_DOCUMENT_H
#define OUTFLANK_CERTIFICATE_DOCUMENT_H

#include "tasks/certificate/partial_file.h"

struct outflank_certificate {
    PartialFile *partial; /* for a file; else the text is in `bytes` */
    char *bytes;
    size_t capacity;
    uint64_t length;
    uint64_t records_end; /* where the last line starts */
    uint64_t records;
    outflank_status status; /* of the draft: after a failure, it takes no more text */
};

/* Records are added as a draft, which is written over the last line and then kept or dropped. */
void draft_begin(outflank_certificate *certificate);

void draft_add(outflank_certificate *certificate, const char *bytes, size_t length);

/* The move that an earlier run wrote here, or OUTFLANK_NO_MOVE. */
int draft_earlier_move(outflank_certificate *certificate);

/* Keeps the draft and its number of records, or drops it if its status is a failure. Returns that
 * status. */
outflank_status draft_end(outflank_certificate *certificate, uint64_t records);

#endif
