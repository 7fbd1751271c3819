/* Version and status codes. */
#ifndef OUTFLANK_CORE_H
#define OUTFLANK_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define OUTFLANK_VISIBLE __attribute__((visibility("default")))
#else
#define OUTFLANK_VISIBLE
#endif

#ifdef __cplusplus
#define OUTFLANK_API extern "C" OUTFLANK_VISIBLE
#else
#define OUTFLANK_API OUTFLANK_VISIBLE
#endif

/* How the interface grows, so that a compiled program keeps working with later releases:
 *
 * - A struct that starts with `size` may gain fields at its end. Set `size` to its sizeof before
 *   you pass it, even as an output. The library reads and writes no further than that.
 * - Other structs, and the sizes of text buffers, never change.
 * - Enumerations and flags may gain values. Take an unknown status for a failure, and ignore an
 *   unknown flag. */

typedef enum outflank_status {
    OUTFLANK_OK = 0,
    OUTFLANK_END = 1,                  /* no more input; not a failure */
    OUTFLANK_STOPPED = 2,              /* cancelled before there was a result */
    OUTFLANK_ERROR_ARGUMENT = 3,       /* a null pointer, a bad size or a value out of range */
    OUTFLANK_ERROR_POSITION = 4,       /* overlapping discs, or no such side */
    OUTFLANK_ERROR_MOVE = 5,           /* an illegal move */
    OUTFLANK_ERROR_SYNTAX = 6,         /* text or a file that cannot be read as its format */
    OUTFLANK_ERROR_LIMIT = 7,          /* input past a stated limit */
    OUTFLANK_ERROR_UNSUPPORTED = 8,    /* this CPU or build lacks what was asked for */
    OUTFLANK_ERROR_WEIGHTS = 9,        /* damaged weights, or those of another model version */
    OUTFLANK_ERROR_MEMORY = 10,        /* an allocation failed */
    OUTFLANK_ERROR_THREADS = 11,       /* the system refused the threads */
    OUTFLANK_ERROR_IO = 12,            /* a read or write failed */
    OUTFLANK_ERROR_BUSY = 13,          /* the solver is in use by another call */
    OUTFLANK_ERROR_CONTRADICTION = 14, /* two proofs disagree: memory, a file or a rank is bad */
    OUTFLANK_ERROR_UNSOUND = 15        /* a certificate does not prove what it claims */
} outflank_status;

/* A short description. The text is static and never null. */
OUTFLANK_API const char *outflank_status_text(outflank_status status);

/* The library's version, as "MAJOR.MINOR.PATCH". The text is static. */
OUTFLANK_API const char *outflank_version(void);

#endif
