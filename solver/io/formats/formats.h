/* The table of formats. */
#ifndef OUTFLANK_FORMATS_FORMATS_H
#define OUTFLANK_FORMATS_FORMATS_H

#include "io/formats/parsers.h"

/* Null for a format that is not read line by line. */
Parser *parser_of(outflank_format format);

#endif
