/* A growing string. Running out of memory for one ends the program with EXIT_SYSTEM. */
#ifndef OUTFLANK_CLI_TEXT_H
#define OUTFLANK_CLI_TEXT_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Starts as {0}. `bytes` is terminated once anything, even nothing, has been added. */
typedef struct Text {
    char *bytes;
    size_t length;
    size_t capacity;
} Text;

void text_append(Text *text, const void *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(Text *text, const char *format, va_list arguments);

/* For users' text on a terminal: control characters and broken UTF-8 become \xNN. */
void text_add_printable(Text *text, const char *string);

void text_clear(Text *text);
void text_free(Text *text);

#endif
