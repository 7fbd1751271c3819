/* Standard streams in memory, for fuzzing code that was written for a process of its own. */
#ifndef OUTFLANK_TESTS_FUZZ_STREAMS_H
#define OUTFLANK_TESTS_FUZZ_STREAMS_H

#include "frame/frame.h" /* first, since cmocka makes `fail` a macro */

#include "support/testing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Makes the bytes the standard input, and captures stdout and stderr. Returns a path to them. */
const char *streams_begin(const void *bytes, size_t length);

typedef struct Printed {
    const char *output, *messages; /* valid until the next streams_begin */
} Printed;

/* Fails unless both streams are whole lines of UTF-8 with no control characters. */
Printed streams_end(void);

#endif
