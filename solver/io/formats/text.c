#include "io/formats/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *skip_blanks(const char *text) {
    while (is_blank(*text))
        text++;
    return text;
}

const char *skip_separators(const char *text) {
    while (is_separator(*text))
        text++;
    return text;
}

const char *skip_digits(const char *text) {
    while (is_digit(*text))
        text++;
    return text;
}

const char *word_end(const char *text) {
    while (*text && !is_separator(*text))
        text++;
    return text;
}

const char *after_prefix(const char *text, const char *prefix) {
    for (; *prefix; prefix++, text++)
        if (to_lower(*text) != *prefix)
            return NULL;
    return text;
}

const char *after_any(const char *text, const char *const *prefixes) {
    const char *end = NULL;
    while (!end && *prefixes)
        end = after_prefix(text, *prefixes++);
    return end;
}

bool span_is(Span span, const char *word) {
    return span.length == strlen(word) && after_prefix(span.text, word);
}

const char *scan_whole(const char *text, int *value) {
    enum { LARGEST = 1000000000 };
    int sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    if (!is_digit(*text))
        return NULL;
    int magnitude = 0;
    for (; is_digit(*text); text++)
        magnitude = magnitude < LARGEST / 10 ? 10 * magnitude + (*text - '0') : LARGEST;
    *value = sign * magnitude;
    return text;
}

const char *scan_round_number(const char *text, int *value) {
    const char *end = scan_whole(text, value);
    return end && *end == '.' ? end + 1 + strspn(end + 1, "0") : end;
}

int utf8_valid_length(const char *text, size_t available) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    int length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || (size_t)length > available)
        return 0;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    return code < smallest[length] || code > 0x10ffff || surrogate ? 0 : length;
}

int outflank_utf8_length(const char *text) {
    return text ? utf8_valid_length(text, 4) : 0; /* the terminator ends a cut character */
}

int count_kinds(Span span) {
    const char *seen[8];
    int count = 0;
    for (const char *at = span.text; at < span.text + span.length && count < 8;) {
        int length = character_length(at);
        int i = 0;
        while (i < count && strncmp(seen[i], at, length) != 0)
            i++;
        if (i == count)
            seen[count++] = at;
        at += length;
    }
    return count;
}

int narrow_length(Span span) {
    int length = 0;
    for (size_t i = 0; i < span.length; i++)
        length += (span.text[i] & 0xe0) != 0xc0;
    return length;
}

int encode_utf8(uint32_t code, char *bytes) {
    static const uint32_t lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    int length = 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(lead[length] | code);
    return length;
}

static bool is_control(const char *character) {
    const unsigned char *bytes = (const unsigned char *)character;
    return bytes[0] < ' ' || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
}

void copy_name(char *name, size_t size, Span source) {
    size_t used = 0;
    for (size_t at = 0; at < source.length;) {
        char character[4] = {0};
        int length = utf8_valid_length(source.text + at, source.length - at);
        memcpy(character, source.text + at, length);
        at += length;
        if (length == 0)
            length = encode_utf8((unsigned char)source.text[at++], character);
        if (is_control(character)) {
            character[0] = ' ';
            length = 1;
        }
        if (used + length >= size)
            break;
        memcpy(name + used, character, length);
        if (used > 0 || character[0] != ' ')
            used += length;
    }
    while (used > 0 && name[used - 1] == ' ')
        used--;
    name[used] = '\0';
}

Excerpt excerpt_of(Span source) {
    Excerpt excerpt;
    size_t room = sizeof excerpt.text - strlen("...");
    copy_name(excerpt.text, room, source);
    if (source.length >= room)
        memcpy(excerpt.text + strlen(excerpt.text), "...", sizeof "...");
    return excerpt;
}

Excerpt excerpt_of_word(const char *text) {
    return excerpt_of(span_between(text, word_end(text)));
}

Excerpt excerpt_of_character(const char *text) {
    int length = utf8_valid_length(text, strnlen(text, 4));
    Excerpt excerpt = excerpt_of((Span){text, length ? (size_t)length : 1});
    if (!excerpt.text[0])
        (void)snprintf(excerpt.text, sizeof excerpt.text, "\\x%02x", (unsigned char)*text);
    return excerpt;
}

outflank_status record_refuse(outflank_record *record, outflank_status status, const char *format,
                              ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(record->error, sizeof record->error, format, arguments);
    va_end(arguments);
    return status;
}

void record_take_name(outflank_record *record, const char *text) {
    text = skip_separators(text);
    const char *end = text + strlen(text);
    if (starts_comment(text))
        text += *text == '/' ? 2 : 1;
    else
        while (end > text && is_separator(end[-1]))
            end--;
    if (text < end && !record->name[0])
        copy_name(record->name, sizeof record->name, span_between(text, end));
}
