/* Checks a certificate; docs/certificates.md gives the format and the argument. Nothing here
 * prints, exits, or calls the solver. */
#ifndef OUTFLANK_VERIFY_CERTIFICATE_H
#define OUTFLANK_VERIFY_CERTIFICATE_H

#include "verify/leaves.h"

enum { CERTIFICATE_VERSION = 1, LONGEST_LINE = 2048, DEFAULT_LEAF_LIMIT = 24 };

typedef enum Verdict {
    VERDICT_NO_FAULT,   /* so far */
    VERDICT_UNREADABLE, /* not a whole certificate of this version */
    VERDICT_TOO_LARGE,  /* a leaf is past the limit */
    VERDICT_UNSOUND,    /* well formed, but something in it does not follow */
    VERDICT_STOPPED,
    VERDICT_NO_MEMORY,
    VERDICT_PROVEN
} Verdict;

/* What a record claims: lower <= score <= upper, and that `move` gets at least `lower`. */
typedef struct Claim {
    int64_t index; /* a label, which is not checked */
    int64_t line;
    Position position;
    int lower, upper;
    int move; /* or MOVE_NONE */
} Claim;

typedef struct Step {
    Statement statement;
    int move; /* that a lower bound rests on; else MOVE_NONE */
} Step;

/* Starts as {.leaf_limit = N}, and is freed by certificate_free. */
typedef struct Certificate {
    int leaf_limit; /* the most empty squares that a leaf may ask to have searched */

    Verdict verdict;
    int64_t line; /* the one being read, or at fault */
    char cause[160];

    Claim *claims; /* they hold only under VERDICT_PROVEN */
    Statement *leaves;
    Step *steps; /* of the record being read */
    size_t claim_count, leaf_count, step_count, total_steps;
    int largest_leaf;

    bool begun, ended;
    char pending[LONGEST_LINE + 1]; /* the line so far */
    size_t pending_length;
    char previous_byte;
} Certificate;

/* Reads the next bytes of the file, which may be cut into pieces anywhere, and checks all but the
 * leaves. False once there is a fault. */
bool certificate_read(Certificate *certificate, const void *bytes, size_t length);

/* Follows the last read: checks that the file was whole, and then searches the leaves. */
Verdict certificate_conclude(Certificate *certificate, Searchers searchers);

void certificate_free(Certificate *certificate);

#endif
