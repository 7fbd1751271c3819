/* Input as lines of UTF-8, whatever its encoding and line endings. It never reads past the line
 * that was asked for unless the bytes have already arrived. */
#ifndef OUTFLANK_FORMATS_SOURCE_H
#define OUTFLANK_FORMATS_SOURCE_H

#include <iconv.h>

#include "outflank/formats.h"

enum { SOURCE_BUFFER_BYTES = 1 << 16 };

typedef struct Source {
    outflank_read_callback read;
    outflank_ready_callback ready, arrived;
    void *user;
    bool ended;
    uint64_t bytes_read;
    int failure; /* the errno of a failed read, or 0 */

    bool decodes;
    iconv_t decoder;
    size_t unit; /* the bytes to skip after a fault */
    size_t undecoded_count;
    size_t next, end; /* what is left of `bytes` */
    bool after_return;

    uint64_t line_number;
    size_t line_length;
    bool cut;   /* the line is longer than the limit, and this is only its start */
    bool held;  /* the line was put back */
    bool plain; /* it is all printable ASCII */

    char undecoded[SOURCE_BUFFER_BYTES / 2];
    char bytes[SOURCE_BUFFER_BYTES];
    char line[OUTFLANK_MAX_LINE_BYTES + 1];
} Source;

void source_init(Source *source, outflank_read_callback read, void *user);
void source_release(Source *source);

/* False, with errno set, if iconv cannot decode it. */
bool source_set_encoding(Source *source, const char *name);

/* The first bytes, before any are taken. There are at least two, unless the input is shorter. */
const unsigned char *source_peek(Source *source, size_t *count);

/* Call once before reading lines, unless the encoding is set. Returns false if the input is binary.
 */
bool source_choose_encoding(Source *source);

/* For binary input. Returns how many bytes there were. */
size_t source_bytes(Source *source, void *bytes, size_t count);

/* The next line without its ending, or null. It is valid until the next call on the source.
 * What was not read of a cut line is dropped. */
const char *source_line(Source *source);

/* Puts back the last line from `rest` on. If it was cut, the next line goes on with it. */
void source_unread(Source *source, const char *rest);

/* How long to wait for a line. A writer that falls silent may be waiting for an answer. */
typedef enum Patience { NOT_AT_ALL, BRIEFLY, FOR_EVER } Patience;

/* Whether source_line would return within that time. The present line stays valid. */
bool source_has_line(Source *source, Patience patience);

#endif
