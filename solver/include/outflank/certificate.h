/* Writing certificates: proofs that outflank/verify.h checks without trusting the solver.
 * docs/internals/certificate-format.md has the format. */
#ifndef OUTFLANK_CERTIFICATE_H
#define OUTFLANK_CERTIFICATE_H

#include "solve.h"

/* The text of a certificate, in memory or in a file. One thread may use it at a time. */
typedef struct outflank_certificate outflank_certificate;

/* A call that would make a text in memory longer gives OUTFLANK_ERROR_LIMIT. */
#define OUTFLANK_MAX_CERTIFICATE_BYTES ((size_t)1 << 31)

/* It starts with no record. On failure *certificate is null. */
OUTFLANK_API outflank_status outflank_certificate_create(outflank_certificate **certificate);

/* The same in a file, which is written as the work goes, and has no limit. If the file holds the
 * start of the same records, as after a kill, their moves are read instead of searched for. From
 * the first difference on it is overwritten. After OUTFLANK_ERROR_IO, errno has the cause. That is
 * EEXIST for a store or another of Outflank's files that is no certificate, which is left alone. */
OUTFLANK_API outflank_status outflank_certificate_open(const char *path,
                                                       outflank_certificate **certificate);

/* Ends a file after the records so far, and syncs it. One in memory is always whole. */
OUTFLANK_API outflank_status outflank_certificate_finish(outflank_certificate *certificate);

/* Null is allowed. */
OUTFLANK_API void outflank_certificate_destroy(outflank_certificate *certificate);

enum { OUTFLANK_CERTIFY_LEAF_EMPTIES = 1 << 0 }; /* use leaf_empties */

/* Zero is the default for every field but `size`. */
typedef struct outflank_certify_request {
    size_t size;
    uint32_t flags;

    /* Positions this small are left for the verifier to search. The default is 12, and one
     * more for each two empties that the record has beyond 28, up to 22. */
    int32_t leaf_empties;
    uint64_t index; /* the record's label, below 10^15; 0: its place in the certificate */

    /* Asked before each search for a move that gets at least `bound`, as a store may know one. It
     * leaves *move alone if it does not. Any status but OUTFLANK_OK ends the call. */
    outflank_status (*advise)(const outflank_position *position, int bound, int *move, void *user);

    /* Called about ten times a second, on the thread that called the library. It may cancel. */
    void (*progress)(uint64_t steps, void *user);
    void *user;
} outflank_certify_request;

/* Adds a record that proves the `lower`, `upper` and `move` of a result. It is quickest straight
 * after that solve, while the table is warm. `request` may be null.
 *
 * A cancel gives OUTFLANK_STOPPED, and a search that contradicts the result
 * OUTFLANK_ERROR_CONTRADICTION; the leaves are not searched here. So an assumed result is refused,
 * with OUTFLANK_ERROR_UNSOUND. After any failure the certificate is as it was. */
OUTFLANK_API outflank_status outflank_certify(outflank_solver *solver,
                                              const outflank_position *position,
                                              const outflank_result *result,
                                              const outflank_certify_request *request,
                                              outflank_certificate *certificate);

/* Adds the records of a certificate in memory, such as one that another thread made. */
OUTFLANK_API outflank_status outflank_certificate_append(outflank_certificate *certificate,
                                                         const outflank_certificate *other);

/* The whole file, terminated, which lasts until the certificate is next changed. `length` may be
 * null. Gives null for null, and for a file. */
OUTFLANK_API const char *outflank_certificate_text(const outflank_certificate *certificate,
                                                   size_t *length);

#endif
