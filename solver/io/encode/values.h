/* The pieces that results are made of, as Jansson values. Null always means that memory ran out. */
#ifndef OUTFLANK_ENCODE_VALUES_H
#define OUTFLANK_ENCODE_VALUES_H

#include <jansson.h>

#include "outflank/formats.h"

/* These three add to their first argument and return it. They take over both values and pass a
 * null on, as json_pack's "o" does, so only the finished value needs a check. */
json_t *with_member(json_t *object, const char *key, json_t *value);
json_t *with_members(json_t *object, json_t *more);
json_t *with_element(json_t *array, json_t *value);

/* For text from outside, which json_string would refuse unless it is UTF-8. A bad byte becomes
 * U+FFFD, and a null pointer JSON's null. */
json_t *encode_text(const char *text);

/* An integer, or a real if it is too large for one. */
json_t *encode_count(uint64_t count);

/* JSON's null if it is not finite. */
json_t *encode_real(double number);

/* Rounds a predicted figure, whose other digits would only be noise. */
double two_digits(double number);

/* "a1", "pass", or JSON's null for OUTFLANK_NO_MOVE. */
json_t *encode_move(int move);

/* Arrays of moves. */
json_t *encode_line(const uint8_t *moves, int count);
json_t *encode_squares(uint64_t squares);

/* An object with "board" and "side". */
json_t *encode_position(const outflank_position *position);

/* An object with "score", "lower" and "upper". The score is null unless the bounds are equal. */
json_t *encode_bounds(int lower, int upper);

/* An object with the record's name, players, event and date, as far as they are known. */
json_t *encode_record_names(const outflank_record *record);

/* An object with the record's "name" if it has one, and its "board", "side" and "empties". */
json_t *encode_question(const outflank_record *record);

#endif
