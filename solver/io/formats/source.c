#include "io/formats/source.h"

#include <errno.h>
#include <string.h>

#include "io/formats/text.h"

void source_init(Source *source, outflank_read_callback read, void *user) {
    memset(source, 0, offsetof(Source, undecoded)); /* the buffers' pages stay untouched */
    source->read = read;
    source->user = user;
}

void source_release(Source *source) {
    if (source->decodes)
        iconv_close(source->decoder);
}

bool source_set_encoding(Source *source, const char *name) {
    source->decoder = iconv_open("UTF-8", name);
    source->unit = strstr(name, "16") && AFTER_ANY(name, "utf") ? 2 : 1;
    return source->decodes = source->decoder != (iconv_t)-1;
}

static size_t read_some(Source *source, void *buffer, size_t capacity) {
    if (source->ended)
        return 0;
    errno = 0;
    ptrdiff_t count = source->read(source->user, buffer, capacity);
    if (count > 0 && (size_t)count <= capacity) {
        source->bytes_read += (size_t)count;
        return (size_t)count;
    }
    if (count != 0)
        source->failure = errno ? errno : EIO;
    source->ended = true;
    return 0;
}

/* What is not valid becomes U+FFFD, which every parser refuses outside a name. */
static void decode(Source *source) {
    static const char replacement[] = u8"\ufffd";
    char *from = source->undecoded;
    char *to = source->bytes;
    size_t room = sizeof source->bytes - sizeof replacement;
    if (iconv(source->decoder, &from, &source->undecoded_count, &to, &room) == (size_t)-1 &&
        (errno == EILSEQ || (errno == EINVAL && source->ended))) {
        size_t skipped = source->undecoded_count < source->unit ? 1 : source->unit;
        to = stpcpy(to, replacement);
        from += skipped;
        source->undecoded_count -= skipped;
    }
    memmove(source->undecoded, from, source->undecoded_count);
    source->end = (size_t)(to - source->bytes);
}

static void refill_decoded(Source *source) {
    for (decode(source); source->end == 0 && !source->ended; decode(source))
        source->undecoded_count += read_some(source, source->undecoded + source->undecoded_count,
                                             sizeof source->undecoded - source->undecoded_count);
}

static bool has_bytes(Source *source) {
    if (source->next < source->end)
        return true;
    source->next = source->end = 0;
    if (source->decodes)
        refill_decoded(source);
    else
        source->end = read_some(source, source->bytes, sizeof source->bytes);
    return source->end > 0;
}

const unsigned char *source_peek(Source *source, size_t *count) {
    while (source->end < 2 && !source->ended)
        source->end +=
            read_some(source, source->bytes + source->end, sizeof source->undecoded - source->end);
    *count = source->end;
    return (const unsigned char *)source->bytes;
}

bool source_choose_encoding(Source *source) {
    size_t count;
    const unsigned char *first = source_peek(source, &count);
    if (count < 2)
        return true;
    if ((first[0] == 0xff && first[1] == 0xfe) || (first[0] && !first[1]))
        source_set_encoding(source, "UTF-16LE");
    else if ((first[0] == 0xfe && first[1] == 0xff) || (!first[0] && first[1]))
        source_set_encoding(source, "UTF-16BE");
    else /* text may be damaged, but does not start with a control character or as a zip does */
        return (first[0] >= ' ' || is_blank((char)first[0]) || first[0] == '\033') &&
               !(count >= 4 && memcmp(first, "PK\3\4", 4) == 0);
    if (!source->decodes)
        source->failure = errno;
    memcpy(source->undecoded, first, count);
    source->undecoded_count = count;
    source->end = 0;
    return source->decodes && (count < 4 || first[2] || first[3]); /* else it is UTF-32 */
}

size_t source_bytes(Source *source, void *bytes, size_t count) {
    size_t taken = 0;
    while (taken < count && has_bytes(source)) {
        size_t there = source->end - source->next;
        size_t part = there < count - taken ? there : count - taken;
        memcpy((char *)bytes + taken, source->bytes + source->next, part);
        source->next += part;
        taken += part;
    }
    return taken;
}

/* The length of a byte-order mark, a zero-width space, an emoji's selector or a terminal's colour
 * code; or 0. */
static size_t invisible_length(const char *text) {
    if (AFTER_ANY(text, u8"\ufeff", u8"\u200b", u8"\ufe0f"))
        return 3;
    size_t code = after_prefix(text, "\033[") ? 2 + strspn(text + 2, "0123456789;") : 0;
    return code && text[code] == 'm' ? code + 1 : 0;
}

/* Drops what is invisible and the end-of-file mark of DOS, makes no-break spaces plain, and turns
 * a zero byte into one that every parser refuses. */
static void tidy_line(Source *source) {
    char *line = source->line;
    size_t kept = 0;
    for (size_t at = 0; at < source->line_length; at++) {
        size_t invisible = invisible_length(line + at);
        if (invisible) {
            at += invisible - 1;
        } else if (after_prefix(line + at, "\xc2\xa0")) {
            line[kept++] = ' ';
            at++;
        } else if (line[at] != '\x1a' || at + 1 < source->line_length) {
            line[kept++] = (char)(line[at] ? line[at] : '\1');
        }
    }
    source->line_length = kept;
    line[kept] = '\0';
}

/* How many of the bytes are printable ASCII, counted in whole words of eight. */
static size_t count_printable(const char *bytes, size_t most) {
    const uint64_t each_byte = 0x0101010101010101;
    size_t count = 0;
    for (uint64_t word; count + sizeof word <= most; count += sizeof word) {
        memcpy(&word, bytes + count, sizeof word);
        if ((word | (word - each_byte * ' ')) & each_byte * 0x80)
            break;
    }
    return count;
}

/* Adds to the line up to its ending or the limit. */
static void extend_line(Source *source) {
    bool plain = true;
    source->cut = false;
    while (has_bytes(source)) {
        const char *from = source->bytes + source->next;
        size_t room = OUTFLANK_MAX_LINE_BYTES - source->line_length;
        size_t there = source->end - source->next;
        size_t most = there < room ? there : room;
        size_t count = count_printable(from, most);
        for (; count < most; count++)
            if ((signed char)from[count] < ' ') {
                if (from[count] == '\n' || from[count] == '\r')
                    break;
                plain = plain && from[count] == '\t';
            }
        memcpy(source->line + source->line_length, from, count);
        source->line_length += count;
        source->next += count;
        if (count < there) {
            source->after_return = from[count] == '\r';
            source->cut = !source->after_return && from[count] != '\n';
            source->next += !source->cut;
            break;
        }
    }
    source->line[source->line_length] = '\0';
    source->plain = plain;
    if (!plain)
        tidy_line(source);
}

/* The line feed after a carriage return is not waited for, so it is taken later. */
static void take_line_feed(Source *source) {
    if (source->after_return && source->next < source->end) {
        source->next += source->bytes[source->next] == '\n';
        source->after_return = false;
    }
}

const char *source_line(Source *source) {
    if (source->held) {
        source->held = false;
        if (source->cut)
            extend_line(source);
        return source->line;
    }
    while (source->cut) {
        source->line_length = 0;
        extend_line(source);
    }
    if (has_bytes(source))
        take_line_feed(source);
    if (!has_bytes(source))
        return NULL;
    source->line_number++;
    source->line_length = 0;
    extend_line(source);
    return source->failure ? NULL : source->line; /* half a line could be misread */
}

void source_unread(Source *source, const char *rest) {
    source->line_length -= (size_t)(rest - source->line);
    memmove(source->line, rest, source->line_length + 1);
    source->held = true;
}

bool source_has_line(Source *source, Patience patience) {
    outflank_ready_callback ready = patience == BRIEFLY ? source->ready : source->arrived;
    for (;;) {
        take_line_feed(source);
        const char *next = source->bytes + source->next;
        size_t there = source->end - source->next;
        if (source->held || source->ended || patience == FOR_EVER)
            return true;
        if (!ready)
            return patience == BRIEFLY || memchr(next, '\n', there) || memchr(next, '\r', there);
        if (there > 0 || source->undecoded_count > 3)
            return true;
        if (!ready(source->user))
            return false;
        has_bytes(source); /* they may be no more than a line feed */
    }
}
