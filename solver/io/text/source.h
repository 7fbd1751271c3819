/* An input as lines of UTF-8, whatever its line endings. How its bytes arrive changes nothing. */
#ifndef OUTFLANK_IO_SOURCE_H
#define OUTFLANK_IO_SOURCE_H

#include "io/text/stream.h"

/* Starts as all zeros, up to `text`. */
typedef struct Source {
    Stream stream;
    bool is_live; /* its writer may be waiting for an answer, as at the other end of a pipe */
    uint64_t line_number;
    size_t line_length;
    bool cut;   /* the line is longer than the limit, and this is only its start */
    bool held;  /* the line was put back */
    bool plain; /* it is all printable ASCII */
    bool after_return;
    size_t next, end; /* what is left of `text` */
    char text[STREAM_BUFFER_BYTES];
    char line[OUTFLANK_MAX_LINE_BYTES + 1];
} Source;

/* The next line without its ending and its invisible characters, or null. It is valid until the
 * next call on the source. What was not read of a cut line is dropped. */
const char *source_line(Source *source);

/* Puts back the last line from `rest` on. If it was cut, the next line goes on with it. */
void source_unread(Source *source, const char *rest);

/* Rewrites in place, up to any comment, what Japanese keyboards and word processors make of the
 * characters that records are written in. Returns the new length. */
size_t fold_typing(char *text);

#endif
