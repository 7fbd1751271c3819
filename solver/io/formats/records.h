/* Splits text input into records, passing over comments and titles. */
#ifndef OUTFLANK_FORMATS_RECORDS_H
#define OUTFLANK_FORMATS_RECORDS_H

#include "io/formats/table.h"

/* Starts as all zeros, but for `input`. */
typedef struct TextRecords {
    bool has_record, ended;
    int title_count;
    uint64_t title_line; /* the first */
    Excerpt title;
    uint64_t side_line; /* the one that gave input.side_above */
    Table table;
    Input input;
} TextRecords;

outflank_status text_records_next(TextRecords *records, outflank_record *record);

#endif
