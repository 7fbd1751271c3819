/* The bytes of an input, as they are or decoded to UTF-8. It asks for more only when it must. */
#ifndef OUTFLANK_IO_STREAM_H
#define OUTFLANK_IO_STREAM_H

#include <iconv.h>

#include "io/text/text.h"

enum { STREAM_BUFFER_BYTES = 1 << 14 };

/* Starts as all zeros, but for `read` and `user`. */
typedef struct Stream {
    outflank_read_callback read;
    void *user;
    bool ended;
    int failure; /* the errno of a failed read, or 0 */
    uint64_t bytes_read;

    iconv_t decoder;
    size_t unit; /* the bytes of the encoding's shortest character; 0 if there is no decoder */
    bool is_utf8, after_fault;

    size_t next, end; /* what is left of `bytes` */
    char bytes[STREAM_BUFFER_BYTES];
} Stream;

/* False, with errno set, if iconv cannot decode it. */
bool stream_set_encoding(Stream *stream, const char *name);
void stream_release(Stream *stream);

/* Whether these bytes come next. They are not taken. */
bool stream_starts_with(Stream *stream, Span bytes);

/* Call it before stream_text: a byte-order mark replaces the encoding that was set. */
void stream_obey_mark(Stream *stream);

/* Each returns how many bytes it gave. That is all `count` of them unless the input ends; for text
 * it is those that have arrived, and 0 only at the end. What is not valid text becomes U+FFFD. */
size_t stream_bytes(Stream *stream, void *bytes, size_t count);
size_t stream_text(Stream *stream, char *text, size_t size);

#endif
