/* Checking certificates. The checker shares nothing with the search; docs/certificates.md lists
 * what it rests on. */
#ifndef OUTFLANK_VERIFY_H
#define OUTFLANK_VERIFY_H

#include "rules.h"

/* It checks one certificate. One thread may use it at a time, and its first failure is final:
 *
 *   OUTFLANK_ERROR_UNSOUND  a step does not follow, or a leaf is false
 *   OUTFLANK_ERROR_SYNTAX   not a whole certificate, or one of another version
 *   OUTFLANK_ERROR_LIMIT    a leaf has more than max_leaf_empties
 *   OUTFLANK_ERROR_ARGUMENT the checkpoint is of another certificate or part, or is another file
 *   OUTFLANK_ERROR_IO       the checkpoint cannot be read or written
 *   OUTFLANK_STOPPED        by may_go_on */
typedef struct outflank_verifier outflank_verifier;

enum { OUTFLANK_VERIFY_LEAF_LIMIT = 1 << 0 }; /* use max_leaf_empties */

/* Zero is the default for every field but `size`. */
typedef struct outflank_verifier_options {
    size_t size;
    uint32_t flags;
    int32_t max_leaf_empties; /* 24 by default, since a larger leaf could take hours */
    int32_t threads;          /* that search the leaves; 0: only the calling one */

    /* Asked about ten times a second while leaves are searched, on the thread that called the
     * library, with the leaves that have been read so far. The verifier keeps both pointers. */
    bool (*may_go_on)(size_t leaves_confirmed, size_t leaves, void *user);
    void *user;

    /* To share the work among machines: searches only that part of the leaves, from 1 to `parts`.
     * No record is then given as proven; all are, if every part of the same file passes. */
    int32_t part, parts;

    /* A file in which to note the leaves confirmed, every ten seconds and when the verifier is
     * destroyed. With the same certificate and part, they are not searched again. The file is
     * believed, so use only one of your own. Null: none. */
    const char *checkpoint;
} outflank_verifier_options;

/* `options` may be null. On failure *verifier is null. */
OUTFLANK_API outflank_status outflank_verifier_create(const outflank_verifier_options *options,
                                                      outflank_verifier **verifier);

/* Null is allowed. */
OUTFLANK_API void outflank_verifier_destroy(outflank_verifier *verifier);

/* Takes the next bytes of the file, which may be cut anywhere, and checks them. Now and then it
 * searches a batch of leaves. After a failure there is no need to read on. */
OUTFLANK_API outflank_status outflank_verifier_read(outflank_verifier *verifier, const void *bytes,
                                                    size_t length);

typedef struct outflank_verdict {
    size_t size;
    uint64_t records; /* proven: all of them, or after a failure none */
    uint64_t steps;
    uint64_t leaves;      /* the steps that a search has confirmed */
    int32_t largest_leaf; /* in empties */
    uint64_t line;        /* at fault, or 0 */
    char cause[160];      /* of a failure; it may quote bytes of the file */

    uint64_t resumed_leaves; /* those of `leaves` that the checkpoint vouches for */
    char sha256[72];         /* of a file that has passed, as 64 hexadecimal digits; else empty */
} outflank_verdict;

/* Follows the last read: checks that the file was whole, and searches the last leaves. Only
 * OUTFLANK_OK from here means that anything is proven. `verdict` may be null; else set its size
 * first. It is filled after a failure too. */
OUTFLANK_API outflank_status outflank_verifier_finish(outflank_verifier *verifier,
                                                      outflank_verdict *verdict);

/* What a record proves. Check that the position is the one that you care about. */
typedef struct outflank_claim {
    uint64_t index; /* the record's label, which is not checked */
    uint64_t line;
    outflank_position position;
    int32_t lower, upper;
    int32_t move; /* achieves `lower`, or is OUTFLANK_NO_MOVE */
} outflank_claim;

/* The proven record at that place, from 0, or OUTFLANK_END if there is none. */
OUTFLANK_API outflank_status outflank_verifier_claim(const outflank_verifier *verifier,
                                                     uint64_t place, outflank_claim *claim);

/* The same for a file that has passed in one part: what the record says, which is proven only once
 * every part of a file with the same sha256 has passed. */
OUTFLANK_API outflank_status outflank_verifier_stated_claim(const outflank_verifier *verifier,
                                                            uint64_t place, outflank_claim *claim);

#endif
