#include "system/text.h"

#include <outflank.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "system/exit.h"

/* Where `length` more bytes and a terminator can go. */
static char *make_room(Text *text, size_t length) {
    size_t needed = text->length + length + 1;
    if (!text->bytes || needed > text->capacity) {
        text->capacity = needed < 128 ? 256 : 2 * needed;
        text->bytes = must_have(realloc(text->bytes, text->capacity));
    }
    return text->bytes + text->length;
}

void text_append(Text *text, const void *bytes, size_t length) {
    char *end = make_room(text, length);
    if (length > 0)
        memcpy(end, bytes, length);
    end[length] = '\0';
    text->length += length;
}

void text_add(Text *text, const char *string) {
    text_append(text, string, strlen(string));
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = make_room(text, 0);
    size_t room = text->capacity - text->length;
    int length = vsnprintf(end, room, format, arguments);
    if (length > 0 && (size_t)length >= room)
        vsnprintf(make_room(text, (size_t)length), (size_t)length + 1, format, again);
    va_end(again);
    text->length += length > 0 ? (size_t)length : 0;
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

static bool starts_with_control(const unsigned char *bytes) {
    return bytes[0] < 0x20 || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
}

void text_add_printable(Text *text, const char *string) {
    text_add(text, "");
    while (*string) {
        int length = outflank_utf8_length(string);
        if (length == 0 || starts_with_control((const unsigned char *)string)) {
            text_printf(text, "\\x%02x", (unsigned char)*string++);
        } else {
            text_append(text, string, (size_t)length);
            string += length;
        }
    }
}

void text_clear(Text *text) {
    text->length = 0;
    if (text->bytes)
        text->bytes[0] = '\0';
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}
