/* Small pieces of text handling. None depends on the locale. */
#ifndef OUTFLANK_FORMATS_TEXT_H
#define OUTFLANK_FORMATS_TEXT_H

#include <string.h>

#include "outflank/formats.h"

#if defined(__GNUC__)
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define PRINTF_LIKE(at)
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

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

static inline bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static inline char to_lower(char c) {
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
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

/* What follows `prefix`, which is in lower case and matches either; null if it is not there. */
const char *after_prefix(const char *text, const char *prefix);

/* The same for the first of several prefixes that is there. */
#define AFTER_ANY(text, ...) after_any(text, (const char *const[]){__VA_ARGS__, NULL})
const char *after_any(const char *text, const char *const *prefixes);

/* Whether a span is `word`, which is in lower case and matches either. */
bool span_is(Span span, const char *word);

/* Reads a whole number with an optional sign, held within a billion. Returns its end or null. */
const char *scan_whole(const char *text, int *value);

/* The same, with any zeros that a spreadsheet adds after a point. */
const char *scan_round_number(const char *text, int *value);

/* The length of the UTF-8 character at `text`, or 0 if there is no valid one. */
int utf8_valid_length(const char *text, size_t available);

/* The same in a terminated text, with 1 for a stray byte. */
static inline int character_length(const char *text) {
    int length = *text & 0x80 ? utf8_valid_length(text, 4) : 1;
    return length ? length : 1;
}

/* How many different characters there are, counted up to 8. */
int count_kinds(Span span);

/* In bytes, but with Greek and Cyrillic letters, which can look like ours, as one. */
int narrow_length(Span span);

/* Writes up to four bytes and returns their number. */
int encode_utf8(uint32_t code, char *bytes);

/* Copies text for people to read: trimmed, in UTF-8 (from Latin-1 if it is not that already), and
 * with blanks for control characters, so that it is safe on a terminal. */
void copy_name(char *name, size_t size, Span source);

/* The start of some input, for a message. */
typedef struct Excerpt {
    char text[28];
} Excerpt;

Excerpt excerpt_of(Span source);
Excerpt excerpt_of_word(const char *text);
Excerpt excerpt_of_character(const char *text);

/* "black" or "white". */
static inline const char *side_name(int side) {
    return side == OUTFLANK_BLACK ? "black" : "white";
}

/* Keeps what is left of a line as the name, without separators and comment marks around it. */
void record_take_name(outflank_record *record, const char *text);

/* Sets the record's message and returns `status`. */
PRINTF_LIKE(3)
outflank_status record_refuse(outflank_record *record, outflank_status status, const char *format,
                              ...);

#define SYNTAX_ERROR(record, ...) record_refuse(record, OUTFLANK_ERROR_SYNTAX, __VA_ARGS__)

#endif
