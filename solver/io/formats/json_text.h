/* Cuts a text into JSON objects, which may be items of an array or run over many lines. */
#ifndef OUTFLANK_IO_JSON_TEXT_H
#define OUTFLANK_IO_JSON_TEXT_H

#include "io/formats/input.h"

/* An integer that is too large for Jansson, as many bitboards are, becomes an object with this one
 * member, which has its digits. */
#define LARGE_INTEGER "$integer"

/* A number of any size as text, which may be kept in `digits`; null for another value. */
enum { DIGITS_SIZE = 32 };
const char *digits_of(const json_t *value, char digits[DIGITS_SIZE]);

/* Parses the object that starts on this line, for the caller to free. Gives OUTFLANK_END if the
 * line has only the marks of an array. */
outflank_status load_json_object(Input *input, const char *line, json_t **object,
                                 outflank_record *record);

#endif
