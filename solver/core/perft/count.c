#include "perft/count.h"

#include <string.h>

/* Divides in halves of a word, so that nothing overflows. Returns the remainder. */
static int divide_by_ten(Count *count) {
    uint64_t upper = (count->high % 10) << 32 | count->low >> 32;
    uint64_t lower = (upper % 10) << 32 | (count->low & UINT32_MAX);
    *count = (Count){(upper / 10) << 32 | lower / 10, count->high / 10};
    return (int)(lower % 10);
}

outflank_status outflank_count_text(outflank_count count, char *text) {
    if (!text)
        return OUTFLANK_ERROR_ARGUMENT;
    char digits[OUTFLANK_COUNT_TEXT_SIZE] = {0};
    size_t first = sizeof digits - 1;
    do
        digits[--first] = (char)('0' + divide_by_ten(&count));
    while (count.low | count.high);
    memcpy(text, &digits[first], sizeof digits - first);
    return OUTFLANK_OK;
}

/* False if the number no longer fits. */
static bool append_digit(Count *count, int digit) {
    uint64_t lower = (count->low & UINT32_MAX) * 10 + (uint64_t)digit;
    uint64_t upper = (count->low >> 32) * 10 + (lower >> 32);
    if (count->high > (UINT64_MAX - (upper >> 32)) / 10)
        return false;
    *count = (Count){upper << 32 | (lower & UINT32_MAX), count->high * 10 + (upper >> 32)};
    return true;
}

outflank_status outflank_count_from_text(const char *text, outflank_count *count) {
    if (!text || !count)
        return OUTFLANK_ERROR_ARGUMENT;
    if (!*text || text[strspn(text, "0123456789")])
        return OUTFLANK_ERROR_SYNTAX;
    Count value = count_of(0);
    for (; *text; text++)
        if (!append_digit(&value, *text - '0'))
            return OUTFLANK_ERROR_LIMIT;
    *count = value;
    return OUTFLANK_OK;
}
