/* Small pieces of text handling. None depends on the locale. A function named scan_ or after_
 * returns the end of what it read, or null if that is not there. */
#ifndef OUTFLANK_IO_TEXT_H
#define OUTFLANK_IO_TEXT_H

#include <string.h>

#include "outflank/formats.h"

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define REPLACEMENT_CHARACTER u8"\ufffd"

/* A piece of a longer text, with no terminator. */
typedef struct Span {
    const char *text;
    size_t length;
} Span;

static inline Span span_between(const char *begin, const char *end) {
    return (Span){begin, (size_t)(end - begin)};
}

static inline Span span_of(const char *text) {
    return (Span){text, strlen(text)};
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

static inline bool is_alphanumeric(char c) {
    return is_letter(c) || is_digit(c);
}

static inline bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* What people and spreadsheets put between fields. */
static inline bool is_separator(char c) {
    return is_blank(c) || c == ',' || c == ';' || c == '|' || c == '"';
}

static inline bool is_one_of(char c, const char *characters) {
    return c && strchr(characters, c);
}

static inline bool starts_comment(const char *text) {
    return *text == '%' || *text == '#' || (text[0] == '/' && text[1] == '/');
}

static inline bool ends_word(const char *text) {
    return !*text || is_separator(*text) || starts_comment(text);
}

const char *skip_blanks(const char *text);
const char *skip_separators(const char *text);
const char *skip_digits(const char *text);
const char *word_end(const char *text);

/* Prefixes and words are given in lower case, and match either. Those of a list end with null. */
const char *after_prefix(const char *text, const char *prefix);
const char *after_any(const char *text, const char *const *prefixes);
#define AFTER_ANY(text, ...) after_any(text, (const char *const[]){__VA_ARGS__, NULL})
bool span_is(Span span, const char *word);

/* Whether the span is among `words`, each of which has a blank after it. */
bool span_is_among(Span span, const char *words);

/* A whole number with an optional sign, held within a billion. */
const char *scan_whole(const char *text, int *value);

/* Whether the text is just such a number, with any zeros that a spreadsheet adds after a point. */
bool is_round_number(Span text, int *value);

/* In bytes; 1 for a stray byte. */
int character_length(const char *text);
int count_characters(Span span);

/* Copies text for people to read: trimmed, and with blanks for control characters, so that it is
 * safe on a terminal. */
void copy_name(char *name, size_t size, Span source);

/* The start of some input, for a message. */
typedef struct Excerpt {
    char text[28];
} Excerpt;

Excerpt excerpt_of(Span source);
#define EXCERPT(string) (excerpt_of(span_of(string)).text)
#define EXCERPT_OF_WORD(start) (excerpt_of(span_between(start, word_end(start))).text)
Excerpt excerpt_of_character(const char *text);

/* Sets the record's message and returns `status`. Advice that names an option of the command comes
 * last and starts with "; give --", so that a program without those options can leave it out. */
PRINTF_LIKE(3)
outflank_status refuse(outflank_record *record, outflank_status status, const char *format, ...);

#define SYNTAX_ERROR(record, ...) refuse(record, OUTFLANK_ERROR_SYNTAX, __VA_ARGS__)
#define UNSUPPORTED(record, ...) refuse(record, OUTFLANK_ERROR_UNSUPPORTED, __VA_ARGS__)
#define OUT_OF_MEMORY(record) refuse(record, OUTFLANK_ERROR_MEMORY, "out of memory")
#define TOO_LONG(record, what, bytes) \
    refuse(record, OUTFLANK_ERROR_LIMIT, "%s is longer than %d bytes", what, bytes)
#define TOO_DEEP(record, what) \
    refuse(record, OUTFLANK_ERROR_LIMIT, "%s nested more than %d deep", what, OUTFLANK_MAX_NESTING)

#endif
