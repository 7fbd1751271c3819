#include "io/formats/typing.h"

#include "io/formats/text.h"

/* No replacement is longer than what it replaces. Long dashes are left out: a word processor makes
 * one of two hyphens or of three. */
static const struct {
    const char *typed, *plain;
} spellings[] = {{u8"\u3000", " "},         {u8"\u3001", ","},  {u8"\u2192", " "},
                 {u8"\u2212", "-"},         {u8"\u2010", "-"},  {u8"\u2011", "-"},
                 {u8"\u201c", "\""},        {u8"\u201d", "\""}, {u8"\u2018", "'"},
                 {u8"\u2019", "'"},         {u8"\u300c", "\""}, {u8"\u300d", "\""},
                 {u8"\u30d1\u30b9", "pass"}};

/* U+FF01 to U+FF5E are ASCII from '!' on. Returns 0 for any other character. */
static char narrowed(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] != 0xef || utf8_valid_length(text, 4) != 3)
        return 0;
    int code = 0xf000 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f);
    return (char)(code >= 0xff01 && code <= 0xff5e ? code - 0xff01 + '!' : 0);
}

void fold_typing(char *text) {
    char *kept = text;
    while (*text && *text != '%') {
        size_t i = *text & 0x80 ? 0 : COUNT(spellings);
        while (i < COUNT(spellings) && !after_prefix(text, spellings[i].typed))
            i++;
        char narrow = narrowed(text);
        if (i < COUNT(spellings)) {
            text += strlen(spellings[i].typed);
            for (const char *plain = spellings[i].plain; *plain;)
                *kept++ = *plain++;
        } else {
            *kept++ = (char)(narrow ? narrow : *text);
            text += narrow ? 3 : 1;
        }
    }
    memmove(kept, text, strlen(text) + 1);
}
