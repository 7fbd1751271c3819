/* An option is declared once, as a row that gives its parsing and its help. A table of them ends
 * with END_OF_OPTIONS. The variable that a row points to holds the default. */
#ifndef OUTFLANK_CLI_OPTION_H
#define OUTFLANK_CLI_OPTION_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Arguments {
    int count;
    char **values;
} Arguments;

typedef struct Option Option;

/* Stores `value` in option->target, or returns refuse_value(...). */
typedef bool (*OptionParser)(const Option *option, const char *value);

struct Option {
    const char *name;       /* without its dashes */
    const char *value_name; /* null for a flag; for a choice, the words joined by '|' */
    const char *help;
    OptionParser parse;
    void *target;
    int64_t minimum, maximum;
};

typedef struct Range {
    int64_t first, last;
} Range;

/* `target` must point to a `type`, or the row does not compile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses */
#define TYPED_OPTION(name, value_name, parse, type, target, minimum, maximum, help) \
    { name, value_name, help, parse, _Generic(*(target), type : (target)), minimum, maximum }
/* NOLINTEND(bugprone-macro-parentheses) */

#define FLAG_OPTION(name, target, help) \
    TYPED_OPTION(name, NULL, parse_flag, bool, target, 0, 0, help)
#define INT_OPTION(name, value_name, target, minimum, maximum, help) \
    TYPED_OPTION(name, value_name, parse_int, int, target, minimum, maximum, help)
#define UINT64_OPTION(name, value_name, target, minimum, maximum, help) \
    TYPED_OPTION(name, value_name, parse_uint64, uint64_t, target, minimum, maximum, help)
/* "N" or "N-M". */
#define RANGE_OPTION(name, value_name, target, minimum, maximum, help) \
    TYPED_OPTION(name, value_name, parse_range, Range, target, minimum, maximum, help)
/* Bytes, in binary units: 64M, 2G. */
#define SIZE_OPTION(name, target, minimum, maximum, help) \
    TYPED_OPTION(name, "SIZE", parse_size, uint64_t, target, minimum, maximum, help)
/* More than zero. */
#define SECONDS_OPTION(name, target, help) \
    TYPED_OPTION(name, "SECONDS", parse_seconds, double, target, 0, 0, help)
#define TEXT_OPTION(name, value_name, target, help) \
    TYPED_OPTION(name, value_name, parse_text, const char *, target, 0, 0, help)
/* Stores the place of the word in "first|second|third", from 0. */
#define CHOICE_OPTION(name, words, target, help) \
    TYPED_OPTION(name, words, parse_choice, int, target, 0, 0, help)
#define CUSTOM_OPTION(name, value_name, parse, target, help) \
    { name, value_name, help, parse, target, 0, 0 }
/* In --help, the rest of the table stands under this heading. */
#define OPTION_HEADING(heading) CUSTOM_OPTION("", NULL, NULL, NULL, heading)
#define END_OF_OPTIONS CUSTOM_OPTION(NULL, NULL, NULL, NULL, NULL)

bool parse_flag(const Option *option, const char *value);
bool parse_int(const Option *option, const char *value);
bool parse_uint64(const Option *option, const char *value);
bool parse_range(const Option *option, const char *value);
bool parse_size(const Option *option, const char *value);
bool parse_seconds(const Option *option, const char *value);
bool parse_text(const Option *option, const char *value);
bool parse_choice(const Option *option, const char *value);

/* Fails with "--NAME 'VALUE': expected ...". */
bool refuse_value(const Option *option, const char *value, const char *expected, ...)
    __attribute__((format(printf, 3, 4)));

/* Reads a decimal integer within the range. Returns the text after it, or null. */
const char *scan_integer(const char *text, int64_t minimum, int64_t maximum, int64_t *number);

#endif
