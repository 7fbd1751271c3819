/* Just enough JSON to check a line and find its values. Jansson, which reads all other JSON here,
 * takes as long over a line as all the rest of a conversion does, and would not give an `id` back
 * byte for byte. */
#ifndef OUTFLANK_FORMATS_JSON_SCAN_H
#define OUTFLANK_FORMATS_JSON_SCAN_H

#include "io/formats/text.h"

typedef struct JsonScan {
    const char *at; /* after a failure, the place of the fault */
    bool too_deep;
} JsonScan;

/* Takes the character, after any blanks, if it is there. */
bool json_take(JsonScan *scan, char wanted);

/* Checks and takes one value. `depth` is the number of brackets already open. */
bool json_take_value(JsonScan *scan, int depth, Span *value);

/* Takes a member's name and its colon. */
bool json_take_key(JsonScan *scan, Span *key);

/* Takes the next item of a checked array, from just inside its bracket. */
bool json_next_item(JsonScan *scan, Span *item);

/* A member of a checked value; a null span if that is no object or lacks it. */
Span json_member(Span object, const char *name);

/* Decodes a checked value. Returns false if it is not a string or does not fit. */
bool json_decode_string(Span value, char *text, size_t size);

#endif
