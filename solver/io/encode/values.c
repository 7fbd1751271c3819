#include "io/encode/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *unless_failed(json_t *value, int error) {
    if (!error)
        return value;
    json_decref(value);
    return NULL;
}

json_t *with_member(json_t *object, const char *key, json_t *value) {
    return unless_failed(object, json_object_set_new(object, key, value));
}

json_t *with_members(json_t *object, json_t *more) {
    int error = json_object_update(object, more);
    json_decref(more);
    return unless_failed(object, error);
}

json_t *with_element(json_t *array, json_t *value) {
    return unless_failed(array, json_array_append_new(array, value));
}

static json_t *encode_repaired(const char *text) {
    static const char replacement[3] = "\xef\xbf\xbd";
    char *repaired = malloc(strlen(text) * sizeof replacement + 1);
    size_t length = 0;
    while (repaired && *text) {
        size_t valid = (size_t)outflank_utf8_length(text);
        memcpy(repaired + length, valid ? text : replacement, valid ? valid : sizeof replacement);
        length += valid ? valid : sizeof replacement;
        text += valid ? valid : 1;
    }
    json_t *string = json_stringn(repaired, length);
    free(repaired);
    return string;
}

json_t *encode_text(const char *text) {
    json_t *string = text ? json_string(text) : json_null();
    return string ? string : encode_repaired(text);
}

json_t *encode_count(uint64_t count) {
    return count <= INT64_MAX ? json_integer((json_int_t)count) : json_real((double)count);
}

json_t *encode_real(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

double two_digits(double number) {
    char text[32];
    snprintf(text, sizeof text, "%.1e", number);
    return strtod(text, NULL);
}

json_t *encode_move(int move) {
    return encode_text(outflank_move_name(move));
}

json_t *encode_line(const uint8_t *moves, int count) {
    json_t *line = json_array();
    for (int i = 0; i < count; i++)
        line = with_element(line, encode_move(moves[i]));
    return line;
}

json_t *encode_squares(uint64_t squares) {
    json_t *names = json_array();
    for (int square = 0; square < 64; square++)
        if (squares >> square & 1)
            names = with_element(names, encode_move(square));
    return names;
}

json_t *encode_position(const outflank_position *position) {
    char text[OUTFLANK_POSITION_TEXT_SIZE] = "";
    outflank_position_text(position, text);
    return json_pack("{ss# ss}", "board", text, 64, "side", text + 65);
}

json_t *encode_bounds(int lower, int upper) {
    return json_pack("{so si si}", "score", lower == upper ? json_integer(lower) : json_null(),
                     "lower", lower, "upper", upper);
}

json_t *encode_record_names(const outflank_record *record) {
    const char *const names[][2] = {{"name", record->name},
                                    {"black_name", record->black_name},
                                    {"white_name", record->white_name},
                                    {"event", record->event},
                                    {"date", record->date}};
    json_t *object = json_object();
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i][1][0])
            object = with_member(object, names[i][0], encode_text(names[i][1]));
    return object;
}

json_t *encode_question(const outflank_record *record) {
    json_t *object = json_object();
    if (record->name[0])
        object = with_member(object, "name", encode_text(record->name));
    object = with_members(object, encode_position(&record->position));
    return with_member(object, "empties", json_integer(outflank_empties(&record->position)));
}
