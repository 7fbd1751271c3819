#include "frame/json.h"

#include <math.h>
#include <string.h>

#include "frame/describe.h"

static void begin_value(Text *json, const char *key) {
    if (json->length > 0 && !strchr("{[\n", json->bytes[json->length - 1]))
        text_add(json, ",");
    if (key) {
        text_add(json, "\"");
        text_add(json, key);
        text_add(json, "\":");
    }
}

void json_verbatim(Text *json, const char *key, const char *value) {
    begin_value(json, key);
    text_add(json, value);
}

void json_begin_object(Text *json, const char *key) {
    json_verbatim(json, key, "{");
}

void json_end_object(Text *json) {
    text_add(json, "}");
}

void json_begin_array(Text *json, const char *key) {
    json_verbatim(json, key, "[");
}

void json_end_array(Text *json) {
    text_add(json, "]");
}

void json_end_line(Text *json) {
    text_add(json, "}\n");
}

void json_none(Text *json, const char *key) {
    json_verbatim(json, key, "null");
}

void json_bool(Text *json, const char *key, bool value) {
    json_verbatim(json, key, value ? "true" : "false");
}

void json_int(Text *json, const char *key, int64_t value) {
    json_verbatim(json, key, value < 0 ? "-" : "");
    text_add_unsigned(json, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void json_unsigned(Text *json, const char *key, uint64_t value) {
    begin_value(json, key);
    text_add_unsigned(json, value);
}

void json_double(Text *json, const char *key, double value) {
    begin_value(json, key);
    if (isfinite(value))
        text_printf(json, "%.9g", value);
    else
        text_add(json, "null");
}

static size_t plain_prefix(const char *string) {
    size_t length = 0;
    while (string[length] >= ' ' && string[length] <= '~' && string[length] != '"' &&
           string[length] != '\\')
        length++;
    return length;
}

/* Adds the character at `string`, which is not plain ASCII, and returns the next one. */
static const char *add_special(Text *json, const char *string) {
    int length = outflank_utf8_length(string);
    if (length == 0)
        text_add(json, "\\ufffd");
    else if (length > 1)
        text_append(json, string, (size_t)length);
    else if (*string == '"' || *string == '\\')
        text_printf(json, "\\%c", *string);
    else
        text_printf(json, "\\u%04x", (unsigned)*string);
    return string + (length > 0 ? length : 1);
}

void json_text(Text *json, const char *key, const char *value) {
    if (!value) {
        json_none(json, key);
        return;
    }
    json_verbatim(json, key, "\"");
    while (*value) {
        size_t plain = plain_prefix(value);
        text_append(json, value, plain);
        value = value[plain] ? add_special(json, value + plain) : value + plain;
    }
    text_add(json, "\"");
}

void json_move(Text *json, const char *key, int move) {
    json_text(json, key, outflank_move_name(move));
}

void json_line(Text *json, const char *key, const uint8_t *moves, int count) {
    json_begin_array(json, key);
    for (int i = 0; i < count; i++)
        json_move(json, NULL, moves[i]);
    json_end_array(json);
}

void json_squares(Text *json, const char *key, uint64_t squares) {
    json_begin_array(json, key);
    for (int square = 0; square < 64; square++)
        if (has_square(squares, square))
            json_move(json, NULL, square);
    json_end_array(json);
}

void json_position(Text *json, const outflank_position *position) {
    char text[OUTFLANK_POSITION_TEXT_SIZE] = "";
    outflank_position_text(position, text);
    text[64] = '\0';
    json_text(json, "board", text);
    json_text(json, "side", text + 65);
}

void json_bounds(Text *json, int lower, int upper) {
    if (lower == upper)
        json_int(json, "score", lower);
    else
        json_none(json, "score");
    json_int(json, "lower", lower);
    json_int(json, "upper", upper);
}

void json_record_names(Text *json, const outflank_record *record) {
    const char *const members[][2] = {{"name", record->name},
                                      {"black_name", record->black_name},
                                      {"white_name", record->white_name},
                                      {"event", record->event},
                                      {"date", record->date}};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        if (members[i][1][0])
            json_text(json, members[i][0], members[i][1]);
}
