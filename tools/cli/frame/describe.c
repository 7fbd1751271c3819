#include "frame/describe.h"

#include <inttypes.h>
#include <stdio.h>

#include "io/encode/values.h"

Label grouped(uint64_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    Label label = {""};
    char *end = label.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    return label;
}

Label abbreviated(double count) {
    static const char *const units[] = {"", " k", " M", " G", " T", " P", " E"};
    size_t unit = 0;
    for (; count >= 999.5 && unit + 1 < sizeof units / sizeof *units; unit++)
        count /= 1000;
    Label label;
    int decimals = unit == 0 ? 0 : (count < 99.95) + (count < 9.995);
    snprintf(label.text, sizeof label.text, "%.*f%s", decimals, count, units[unit]);
    return label;
}

Label size_label(uint64_t bytes) {
    static const char *const units[] = {"", "K", "M", "G", "T"};
    size_t unit = 0;
    for (; bytes > 0 && bytes % 1024 == 0 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1024;
    Label label;
    snprintf(label.text, sizeof label.text, "%" PRIu64 "%s", bytes, units[unit]);
    return label;
}

Label duration_label(double seconds) {
    Label label;
    int whole = (int)seconds;
    if (whole < 60)
        snprintf(label.text, sizeof label.text, "%.3f s", seconds);
    else if (whole < 3600)
        snprintf(label.text, sizeof label.text, "%d:%02d.%d", whole / 60, whole % 60,
                 (int)((seconds - whole) * 10));
    else
        snprintf(label.text, sizeof label.text, "%d:%02d:%02d", whole / 3600, whole / 60 % 60,
                 whole % 60);
    return label;
}

Label rough_duration(double seconds) {
    static const struct {
        double from, seconds;
        const char *name;
    } units[] = {{6.3e7, 31557600, "years"},
                 {172800, 86400, "days"},
                 {7200, 3600, "hours"},
                 {120, 60, "minutes"},
                 {1, 1, "s"},
                 {0, 1e-3, "ms"}};
    size_t unit = 0;
    while (unit + 1 < sizeof units / sizeof *units && seconds < units[unit].from)
        unit++;
    Label label;
    snprintf(label.text, sizeof label.text, "%g %s", two_digits(seconds / units[unit].seconds),
             units[unit].name);
    return label;
}

Label bounds_label(int lower, int upper) {
    Label label;
    if (lower == upper)
        snprintf(label.text, sizeof label.text, "%+d", lower);
    else if ((lower == -64) == (upper == 64))
        snprintf(label.text, sizeof label.text, "%+d..%+d", lower, upper);
    else if (upper == 64)
        snprintf(label.text, sizeof label.text, ">=%+d", lower);
    else
        snprintf(label.text, sizeof label.text, "<=%+d", upper);
    return label;
}

Label interval_label(double lower, double upper) {
    Label label;
    snprintf(label.text, sizeof label.text, "%+.1f..%+.1f", lower, upper);
    return label;
}

Label search_label(int depth, int confidence) {
    Label label;
    if (confidence)
        snprintf(label.text, sizeof label.text, "%d%%", confidence);
    else
        snprintf(label.text, sizeof label.text, "depth %d", depth);
    return label;
}

void add_square_names(Text *text, uint64_t squares) {
    for (int square = 0; square < 64; square++)
        if (has_square(squares, square))
            text_printf(text, " %s", outflank_move_name(square));
}

void add_record_title(Text *text, const outflank_record *record) {
    size_t empty = text->length;
    if (record->black_name[0] || record->white_name[0])
        text_printf(text, "%s (Black) against %s (White)",
                    record->black_name[0] ? record->black_name : "?",
                    record->white_name[0] ? record->white_name : "?");
    const char *const details[] = {record->name, record->event, record->date};
    for (size_t i = 0; i < sizeof details / sizeof *details; i++)
        if (details[i][0])
            text_printf(text, "%s%s", text->length > empty ? ", " : "", details[i]);
}
