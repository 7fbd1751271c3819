/* A record from named fields: a table's row, or a JSON object. */
#ifndef OUTFLANK_IO_FIELDS_H
#define OUTFLANK_IO_FIELDS_H

#include "io/formats/input.h"

/* Every field that is not blank is read, is reported as one of the unread `parts`, or is an error.
 * The caller marks those that it reads itself, such as the id. It writes over the texts. */
outflank_status take_fields(Input *input, Fields *fields, const char *parts,
                            outflank_record *record);

/* The field for the id, marked as read; or null. */
const Field *choose_id(Fields *fields);

/* Keeps a value as the record's id. */
outflank_status take_id(const json_t *id, outflank_record *record);

#endif
