/* Cuts a text into JSON objects, which may be items of an array or run over many lines. */
#ifndef OUTFLANK_IO_JSON_TEXT_H
#define OUTFLANK_IO_JSON_TEXT_H

#include "io/formats/input.h"

/* An integer that is too large for Jansson, as many bitboards and ids are, is loaded as an object
 * that holds its digits. This turns those back into integers, in a text that Jansson wrote. */
void unwrap_large_integers(char *text);

/* A number of any size as text, which may be kept in `digits`; null for another value. */
enum { DIGITS_SIZE = 32 };
const char *digits_of(const json_t *value, char digits[DIGITS_SIZE]);

/* Parses the object that starts on this line, for the caller to free. Gives OUTFLANK_END if the
 * line has only the marks of an array. */
outflank_status load_json_object(Input *input, const char *line, json_t **object,
                                 outflank_record *record);

#endif
