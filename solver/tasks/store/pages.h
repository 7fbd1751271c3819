/* Finding rows in the bytes of a damaged file, which SQLite refuses to read or reads only up to
 * the damage. The layout is that of https://sqlite.org/fileformat2.html. */
#ifndef OUTFLANK_STORE_PAGES_H
#define OUTFLANK_STORE_PAGES_H

#include "tasks/store/database.h"

/* Bytes that have the shape of a row. A number's `text` is null. */
typedef struct FoundRow {
    Cell cells[MAX_COLUMNS + 1];
    int cell_count; /* with the digest */
    bool has_rowid;
} FoundRow;

typedef struct RowFinder {
    bool (*recognize)(const FoundRow *row, void *user); /* whether it is an intact row */
    void (*take)(const FoundRow *row, void *user);      /* for one that was just recognized */
    void *user;
    uint64_t lost; /* it gets the rows that seem lost; a page that gives none counts as one */
} RowFinder;

/* `header` is the offset of the page's own header: 100 in the file's first page, and else 0. */
void page_find_rows(const uint8_t *bytes, int size, int header, RowFinder *finder);

/* Goes through all the pages in use. False if memory runs out. */
bool file_find_rows(const Database *file, RowFinder *finder);

#endif
