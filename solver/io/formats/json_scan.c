#include "io/formats/json_scan.h"

#include <string.h>

static const char escape_letters[] = "\"\\/bfnrt";
static const char escaped_characters[] = "\"\\/\b\f\n\r\t";

static void skip_space(JsonScan *scan) {
    while (*scan->at == ' ' || *scan->at == '\t' || *scan->at == '\n')
        scan->at++;
}

bool json_take(JsonScan *scan, char wanted) {
    skip_space(scan);
    if (*scan->at != wanted)
        return false;
    scan->at += wanted != '\0';
    return true;
}

/* Reads what follows a backslash, and returns its end or null. */
static const char *scan_escape(const char *text, uint32_t *code) {
    const char *letter = *text ? strchr(escape_letters, *text) : NULL;
    if (letter) {
        *code = (uint32_t)escaped_characters[letter - escape_letters];
        return text + 1;
    }
    if (*text != 'u' || strspn(text + 1, "0123456789abcdefABCDEF") < 4)
        return NULL;
    *code = 0;
    for (int i = 1; i <= 4; i++)
        *code = 16 * *code + (is_digit(text[i]) ? text[i] - '0' : to_lower(text[i]) - 'a' + 10);
    return text + 5;
}

static bool take_string(JsonScan *scan) {
    if (!json_take(scan, '"'))
        return false;
    while (*scan->at != '"') {
        const char *next = scan->at + 1;
        uint32_t code;
        if (*scan->at == '\\')
            next = scan_escape(next, &code);
        else if ((signed char)*scan->at < ' ') /* the terminator ends any cut character */
            next = *scan->at & 0x80 ? scan->at + utf8_valid_length(scan->at, 4) : NULL;
        if (!next || next == scan->at)
            return false;
        scan->at = next;
    }
    scan->at++;
    return true;
}

static bool take_digits(JsonScan *scan) {
    const char *first = scan->at;
    scan->at = skip_digits(first);
    return scan->at > first;
}

static bool take_one_of(JsonScan *scan, const char *characters) {
    bool found = *scan->at && strchr(characters, *scan->at);
    scan->at += found;
    return found;
}

static bool take_number(JsonScan *scan) {
    take_one_of(scan, "-");
    if (!take_one_of(scan, "0") && !take_digits(scan))
        return false;
    if (take_one_of(scan, ".") && !take_digits(scan))
        return false;
    if (!take_one_of(scan, "eE"))
        return true;
    take_one_of(scan, "+-");
    return take_digits(scan);
}

static bool take_scalar(JsonScan *scan) {
    static const char *const words[] = {"true", "false", "null"};
    if (*scan->at == '"')
        return take_string(scan);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strncmp(scan->at, words[i], strlen(words[i])) == 0) {
            scan->at += strlen(words[i]);
            return true;
        }
    return take_number(scan);
}

bool json_take_key(JsonScan *scan, Span *key) {
    skip_space(scan);
    const char *first = scan->at;
    if (!take_string(scan))
        return false;
    *key = span_between(first, scan->at);
    return json_take(scan, ':');
}

static bool take_items(JsonScan *scan, int depth, char closer) {
    if (depth > OUTFLANK_MAX_NESTING) {
        scan->too_deep = true;
        return false;
    }
    if (json_take(scan, closer))
        return true;
    do {
        Span item;
        if ((closer == '}' && !json_take_key(scan, &item)) || !json_take_value(scan, depth, &item))
            return false;
    } while (json_take(scan, ','));
    return json_take(scan, closer);
}

bool json_take_value(JsonScan *scan, int depth, Span *value) {
    skip_space(scan);
    const char *first = scan->at;
    bool valid = json_take(scan, '{')   ? take_items(scan, depth + 1, '}')
                 : json_take(scan, '[') ? take_items(scan, depth + 1, ']')
                                        : take_scalar(scan);
    *value = span_between(first, scan->at);
    return valid;
}

bool json_next_item(JsonScan *scan, Span *item) {
    json_take(scan, ',');
    return !json_take(scan, ']') && json_take_value(scan, 0, item);
}

Span json_member(Span object, const char *name) {
    JsonScan scan = {object.text + 1, false};
    Span key;
    Span value;
    while (*object.text == '{' && json_take_key(&scan, &key) && json_take_value(&scan, 0, &value)) {
        if (span_is((Span){key.text + 1, key.length - 2}, name))
            return value;
        json_take(&scan, ',');
    }
    return (Span){0};
}

bool json_decode_string(Span value, char *text, size_t size) {
    if (value.length < 2 || value.length > size || value.text[0] != '"')
        return false;
    for (const char *at = value.text + 1; at && *at != '"';) {
        uint32_t code = 0;
        if (*at == '\\') {
            at = scan_escape(at + 1, &code);
            text += encode_utf8(code ? code : 1, text); /* a zero would hide what follows */
        } else {
            *text++ = *at++;
        }
    }
    *text = '\0';
    return true;
}
