#include "io/text/text.h"

#include <stdarg.h>
#include <stdio.h>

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
        if (to_lower(*text) != *prefix && !(*text == '\t' && *prefix == ' '))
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

bool span_is_among(Span span, const char *words) {
    for (; *words; words += strcspn(words, " ") + 1) {
        size_t same = 0;
        while (same < span.length && words[same] != ' ' && words[same] == to_lower(span.text[same]))
            same++;
        if (same == span.length && words[same] == ' ')
            return true;
    }
    return false;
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

bool is_round_number(Span text, int *value) {
    const char *end = scan_whole(text.text, value);
    if (end && *end == '.')
        end += 1 + strspn(end + 1, "0");
    return end == text.text + text.length;
}

static int utf8_valid_length(const char *text, size_t available) {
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

int character_length(const char *text) {
    int length = utf8_valid_length(text, 4);
    return length ? length : 1;
}

int count_characters(Span span) {
    int count = 0;
    for (size_t i = 0; i < span.length; i++)
        count += (span.text[i] & 0xc0) != 0x80;
    return count;
}

static bool is_control(const char *character) {
    const unsigned char *bytes = (const unsigned char *)character;
    return bytes[0] < ' ' || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
}

void copy_name(char *name, size_t size, Span source) {
    size_t used = 0;
    for (size_t at = 0; at < source.length;) {
        Span character = {source.text + at,
                          utf8_valid_length(source.text + at, source.length - at)};
        at += character.length ? character.length : 1;
        if (character.length == 0)
            character = span_of(REPLACEMENT_CHARACTER);
        else if (is_control(character.text))
            character = span_of(" ");
        if (used + character.length >= size)
            break;
        memcpy(name + used, character.text, character.length);
        if (used > 0 || *character.text != ' ')
            used += character.length;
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

Excerpt excerpt_of_character(const char *text) {
    Excerpt excerpt = excerpt_of((Span){text, character_length(text)});
    if (!excerpt.text[0])
        (void)snprintf(excerpt.text, sizeof excerpt.text, "\\x%02x", (unsigned char)*text);
    return excerpt;
}

outflank_status refuse(outflank_record *record, outflank_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(record->error, sizeof record->error, format, arguments);
    va_end(arguments);
    return status;
}
