#include "frame/option.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "frame/describe.h"
#include "system/report.h"

bool refuse_value(const Option *option, const char *value, const char *expected, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, expected);
    text_vprintf(&text, expected, arguments);
    va_end(arguments);
    fail(EXIT_BAD_INPUT, "--%s '%s': expected %s", option->name, value, text.bytes);
    text_free(&text);
    return false;
}

const char *scan_integer(const char *text, int64_t minimum, int64_t maximum, int64_t *number) {
    char *rest = NULL;
    errno = 0;
    *number = strtoll(text, &rest, 10);
    return rest == text || errno != 0 || *number < minimum || *number > maximum ? NULL : rest;
}

static bool parse_in_range(const Option *option, const char *value, int64_t *number) {
    const char *rest = scan_integer(value, option->minimum, option->maximum, number);
    return (rest && !*rest) ||
           refuse_value(option, value, "a whole number from %" PRId64 " to %" PRId64,
                        option->minimum, option->maximum);
}

bool parse_flag(const Option *option, const char *value) {
    (void)value;
    *(bool *)option->target = true;
    return true;
}

bool parse_int(const Option *option, const char *value) {
    int64_t number = 0;
    bool parsed = parse_in_range(option, value, &number);
    *(int *)option->target = (int)number;
    return parsed;
}

bool parse_uint64(const Option *option, const char *value) {
    return parse_in_range(option, value, option->target);
}

/* A plain decimal number; strtod alone would take "nan" and hexadecimal too. */
static double scan_decimal(const char *text, const char **rest) {
    char *end = NULL;
    double number = strtod(text, &end);
    *rest = end;
    return end == text || strspn(text, "0123456789.eE+-") < (size_t)(end - text) ? -1 : number;
}

/* The bytes in a unit such as "M", "MB" or "MiB"; 0 if it is none. */
static double unit_bytes(const char *unit) {
    static const char prefixes[] = "KMGTP";
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    const char *rest = prefix ? unit + 1 : unit;
    if (*rest && strcasecmp(rest, "B") != 0 && !(prefix && strcasecmp(rest, "iB") == 0))
        return 0;
    return prefix ? ldexp(1, 10 * (int)(prefix - prefixes + 1)) : 1;
}

bool parse_range(const Option *option, const char *value) {
    Range *range = option->target;
    const char *end = scan_integer(value, option->minimum, option->maximum, &range->first);
    range->last = range->first;
    if (end && *end == '-')
        end = scan_integer(end + 1, range->first, option->maximum, &range->last);
    return (end && !*end) ||
           refuse_value(option, value,
                        "a whole number or a range N-M, from %" PRId64 " to %" PRId64,
                        option->minimum, option->maximum);
}

bool parse_size(const Option *option, const char *value) {
    const char *unit = NULL;
    double amount = scan_decimal(value, &unit);
    double bytes = amount * unit_bytes(unit);
    if (unit_bytes(unit) == 0 || bytes < (double)option->minimum || bytes > (double)option->maximum)
        return refuse_value(option, value, "a size from %s to %s, such as 64M or 2G",
                            size_label(option->minimum).text, size_label(option->maximum).text);
    *(uint64_t *)option->target = (uint64_t)bytes;
    return true;
}

bool parse_seconds(const Option *option, const char *value) {
    const char *rest = NULL;
    double seconds = scan_decimal(value, &rest);
    if (*rest || seconds <= 0 || !isfinite(seconds))
        return refuse_value(option, value, "a number of seconds above 0");
    *(double *)option->target = seconds;
    return true;
}

bool parse_text(const Option *option, const char *value) {
    *(const char **)option->target = value;
    return *value || refuse_value(option, value, "%s", option->value_name);
}

bool parse_choice(const Option *option, const char *value) {
    const char *word = option->value_name;
    for (int place = 0; *word; place++) {
        size_t length = strcspn(word, "|");
        if (strlen(value) == length && strncasecmp(word, value, length) == 0) {
            *(int *)option->target = place;
            return true;
        }
        word += length + (word[length] == '|');
    }
    return refuse_value(option, value, "one of %s", option->value_name);
}
