#include "io/text/stream.h"

#include <errno.h>

/* The GNU library's Shift_JIS turns a backslash into a yen sign, and its CP932 does not. In musl
 * only the first name exists, and it keeps the backslash. */
static iconv_t open_decoder(const char *name) {
    if (!span_is_among(span_of(name), "shift_jis shift-jis sjis ms_kanji cp932 windows-31j "))
        return iconv_open("UTF-8", name);
    iconv_t decoder = iconv_open("UTF-8", "CP932");
    return decoder != (iconv_t)-1 ? decoder : iconv_open("UTF-8", "SHIFT_JIS");
}

bool stream_set_encoding(Stream *stream, const char *name) {
    iconv_t decoder = open_decoder(name);
    if (decoder == (iconv_t)-1)
        return false;
    stream_release(stream);
    stream->decoder = decoder;
    stream->is_utf8 = span_is(span_of(name), "utf-8");
    stream->unit = AFTER_ANY(name, "utf-16", "utf16", "ucs-2", "ucs2")   ? 2
                   : AFTER_ANY(name, "utf-32", "utf32", "ucs-4", "ucs4") ? 4
                                                                         : 1;
    return true;
}

void stream_release(Stream *stream) {
    if (stream->unit)
        iconv_close(stream->decoder);
}

/* Adds to the bytes that are left. False at the end. */
static bool read_more(Stream *stream) {
    if (stream->ended)
        return false;
    stream->end -= stream->next;
    memmove(stream->bytes, stream->bytes + stream->next, stream->end);
    stream->next = 0;
    size_t room = sizeof stream->bytes - stream->end;
    errno = 0;
    ptrdiff_t count = stream->read(stream->user, stream->bytes + stream->end, room);
    stream->ended = count <= 0 || (size_t)count > room;
    if (!stream->ended) {
        stream->end += (size_t)count;
        stream->bytes_read += (size_t)count;
    } else if (count != 0) {
        stream->failure = errno ? errno : EIO;
    }
    return !stream->ended;
}

bool stream_starts_with(Stream *stream, Span bytes) {
    for (size_t i = 0; i < bytes.length; i++)
        if ((stream->next + i == stream->end && !read_more(stream)) ||
            stream->bytes[stream->next + i] != bytes.text[i])
            return false;
    return true;
}

void stream_obey_mark(Stream *stream) {
    static const struct {
        Span mark;
        const char *encoding;
    } marks[] = {{{"\xef\xbb\xbf", 3}, "UTF-8"},
                 {{"\xff\xfe\0\0", 4}, "UTF-32LE"},
                 {{"\0\0\xfe\xff", 4}, "UTF-32BE"},
                 {{"\xff\xfe", 2}, "UTF-16LE"},
                 {{"\xfe\xff", 2}, "UTF-16BE"}};
    size_t i = 0;
    while (i < COUNT(marks) && !stream_starts_with(stream, marks[i].mark))
        i++;
    if (i < COUNT(marks) && !stream_set_encoding(stream, marks[i].encoding))
        stream->failure = errno;
}

size_t stream_bytes(Stream *stream, void *bytes, size_t count) {
    while (stream->end - stream->next < count)
        if (!read_more(stream))
            count = stream->end - stream->next;
    memcpy(bytes, stream->bytes + stream->next, count);
    stream->next += count;
    return count;
}

/* Whether the bytes that have arrived are UTF-8 as they stand, and need no decoding. */
static bool is_ascii(const Stream *stream) {
    char all = 0;
    for (size_t i = stream->next; i < stream->end; i++)
        all |= stream->bytes[i];
    return !(all & 0x80);
}

size_t stream_text(Stream *stream, char *text, size_t size) {
    char *to = text;
    size_t room = size - sizeof REPLACEMENT_CHARACTER;
    for (;;) {
        /* A backslash after a fault is half of a character, and must not escape what follows. */
        if (stream->after_fault && stream->next < stream->end) {
            stream->next += stream->bytes[stream->next] == '\\';
            stream->after_fault = false;
        }
        char *from = stream->bytes + stream->next;
        size_t left = stream->end - stream->next;
        if (left > 0 && left <= size && stream->next == 0 && stream->is_utf8 && is_ascii(stream))
            return stream_bytes(stream, text, left);
        bool is_fault = iconv(stream->decoder, &from, &left, &to, &room) == (size_t)-1 &&
                        (errno == EILSEQ || (errno == EINVAL && stream->ended));
        stream->next = stream->end - left;
        if (is_fault) {
            to = stpcpy(to, REPLACEMENT_CHARACTER);
            stream->next += left < stream->unit ? left : stream->unit;
            stream->after_fault = stream->unit == 1;
        } else if (to == text && stream->ended) { /* CP1258 holds a letter back for its accent */
            iconv(stream->decoder, NULL, NULL, &to, &room);
        }
        if (to > text || stream->ended)
            return (size_t)(to - text);
        read_more(stream);
    }
}
