/* Checks a certificate; docs/internals/certificate-format.md gives the format and the argument.
 * Nothing here prints, exits, or calls the solver. */
#ifndef OUTFLANK_VERIFY_CERTIFICATE_H
#define OUTFLANK_VERIFY_CERTIFICATE_H

#include "tasks/verify/version_1.h"
#include "tasks/verify/version_2.h"

enum { LATEST_VERSION = 2, LONGEST_LINE = 2048, DEFAULT_LEAF_LIMIT = 24 };

/* Starts as zeros, but for the first group of fields of its checker, and is freed by
 * certificate_free. */
typedef struct Certificate {
    Checker checker;
    Steps steps;
    Trees trees;

    Sha256 hash; /* of the file */
    int version; /* 0 before the first line */
    bool ended;
    char pending[LONGEST_LINE + 1]; /* the line so far */
    size_t pending_length;
    char previous_byte;
} Certificate;

/* Checks the next bytes of the file, which may be cut into pieces anywhere. False once there is a
 * fault. */
bool certificate_read(Certificate *certificate, const void *bytes, size_t length);

/* Follows the last read: checks that the file was whole, and searches the last leaves. */
Verdict certificate_conclude(Certificate *certificate);

void certificate_free(Certificate *certificate);

#endif
