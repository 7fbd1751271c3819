/* Writes JSON into a Text. `key` is a plain ASCII name, or null for an element of an array or for
 * the outermost object. Commas are supplied. */
#ifndef OUTFLANK_CLI_JSON_H
#define OUTFLANK_CLI_JSON_H

#include <outflank.h>

#include "system/text.h"

void json_begin_object(Text *json, const char *key);
void json_end_object(Text *json);
void json_begin_array(Text *json, const char *key);
void json_end_array(Text *json);

/* Ends the outermost object and its line. */
void json_end_line(Text *json);

void json_none(Text *json, const char *key);
void json_bool(Text *json, const char *key, bool value);
void json_int(Text *json, const char *key, int64_t value);
void json_unsigned(Text *json, const char *key, uint64_t value);

/* Nine significant digits; null if it is not finite. */
void json_double(Text *json, const char *key, double value);

/* Null gives null. Broken UTF-8 becomes U+FFFD. */
void json_text(Text *json, const char *key, const char *value);

/* `value` is valid JSON already. */
void json_verbatim(Text *json, const char *key, const char *value);

/* "a1", "pass", or null for OUTFLANK_NO_MOVE. */
void json_move(Text *json, const char *key, int move);

/* An array of moves. */
void json_line(Text *json, const char *key, const uint8_t *moves, int count);

/* An array of their names. */
void json_squares(Text *json, const char *key, uint64_t squares);

/* The members "board" and "side". */
void json_position(Text *json, const outflank_position *position);

/* The members "lower", "upper" and "score", which is null unless those are equal. */
void json_bounds(Text *json, int lower, int upper);

/* Members for the record's name, players, event and date, as far as they are known. */
void json_record_names(Text *json, const outflank_record *record);

#endif
