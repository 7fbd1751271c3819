/* A record from named fields: a table's row, or a JSON object. */
#ifndef OUTFLANK_FORMATS_FIELDS_H
#define OUTFLANK_FORMATS_FIELDS_H

#include "io/formats/parsers.h"

typedef struct Fields {
    char *texts[ROLES]; /* null if not given */
    int ranks[ROLES];   /* of their names: an alias may be meant as something else */
    bool moves_listed;  /* in an array, as legal moves are too */
} Fields;

/* It writes over the texts, and leaves the id to its caller. */
outflank_status take_fields(const Input *input, Fields *fields, outflank_record *record);

#endif
