#include "io/text/source.h"

/* No replacement is longer than what it replaces. */
typedef struct Spelling {
    const char *typed, *plain;
} Spelling;

/* Copies one byte, or the replacement for a spelling. */
static void respell(const char **from, char **to, const Spelling *spellings) {
    for (; **from & 0x80 && spellings->typed; spellings++) {
        const char *end = after_prefix(*from, spellings->typed);
        if (end) {
            *to = mempcpy(*to, spellings->plain, strlen(spellings->plain));
            *from = end;
            return;
        }
    }
    *(*to)++ = *(*from)++;
}

/* U+FF01 to U+FF5E are ASCII from '!' on. Returns 0 for any other character. */
static char narrowed(const char *text) {
    if (*text != '\xef' || character_length(text) != 3)
        return 0;
    int code = 0xf000 | (text[1] & 0x3f) << 6 | (text[2] & 0x3f);
    return (char)(code >= 0xff01 && code <= 0xff5e ? code - 0xff01 + '!' : 0);
}

size_t fold_typing(char *text) {
    /* Long dashes are left out: a word processor makes one of two hyphens or of three. */
    static const Spelling spellings[] = {
        {u8"\u3000", " "},  {u8"\u3001", ","}, {u8"\u2192", " "},          {u8"\u2212", "-"},
        {u8"\u2010", "-"},  {u8"\u2011", "-"}, {u8"\u201c", "\""},         {u8"\u201d", "\""},
        {u8"\u2018", "'"},  {u8"\u2019", "'"}, {u8"\u30d1\u30b9", "pass"}, {u8"\u300c", "\""},
        {u8"\u300d", "\""}, {NULL, NULL}};
    char *to = text;
    const char *from = text;
    while (*from && *from != '%') {
        char narrow = narrowed(from);
        if (narrow)
            *to++ = narrow, from += 3;
        else
            respell(&from, &to, spellings);
    }
    return strlen(memmove(to, from, strlen(from) + 1)) + (size_t)(to - text);
}

/* Drops what is invisible, a terminal's colour codes and the end-of-file mark of DOS. A zero byte
 * becomes one that every parser refuses. */
static void tidy_line(Source *source) {
    static const Spelling spellings[] = {
        {u8"\ufeff", ""}, {u8"\u200b", ""}, {u8"\ufe0f", ""}, {u8"\u00a0", " "}, {NULL, NULL}};
    char *to = source->line;
    for (const char *from = to, *end = to + source->line_length; from < end;) {
        size_t code = after_prefix(from, "\033[") ? 2 + strspn(from + 2, "0123456789;") : 0;
        if (code && from[code] == 'm')
            from += code + 1;
        else if (*from == '\x1a' && from + 1 == end)
            from++;
        else if (!*from)
            *to++ = '\1', from++;
        else
            respell(&from, &to, spellings);
    }
    *to = '\0';
    source->line_length = (size_t)(to - source->line);
}

static bool has_text(Source *source) {
    if (source->next == source->end) {
        source->next = 0;
        source->end = stream_text(&source->stream, source->text, sizeof source->text);
    }
    return source->next < source->end;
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
    source->cut = false;
    while (has_text(source)) {
        const char *from = source->text + source->next;
        size_t room = OUTFLANK_MAX_LINE_BYTES - source->line_length;
        size_t there = source->end - source->next;
        size_t most = there < room ? there : room;
        size_t count = count_printable(from, most);
        for (; count < most && from[count] != '\n' && from[count] != '\r'; count++)
            source->plain &= (signed char)from[count] >= ' ' || from[count] == '\t';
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
    if (!source->plain)
        tidy_line(source);
}

const char *source_line(Source *source) {
    if (source->held) {
        source->held = false;
        if (source->cut)
            extend_line(source);
        return source->line;
    }
    for (source->line_length = 0; source->cut; source->line_length = 0)
        extend_line(source);
    if (source->after_return && has_text(source)) /* the line feed was not waited for */
        source->next += source->text[source->next] == '\n';
    source->after_return = false;
    if (!has_text(source))
        return NULL;
    source->line_number++;
    source->plain = true;
    extend_line(source);
    return source->stream.failure ? NULL : source->line; /* half a line could be misread */
}

void source_unread(Source *source, const char *rest) {
    source->line_length -= (size_t)(rest - source->line);
    memmove(source->line, rest, source->line_length + 1);
    source->held = true;
}
