/* A store's tables, as docs/internals/store.md describes them, and the check that they are whole.
 */
#ifndef OUTFLANK_STORE_SCHEMA_H
#define OUTFLANK_STORE_SCHEMA_H

#include "tasks/store/database.h"

enum { STORE_VERSION = 3 };

typedef struct StoreTable {
    const char *name;
    int columns; /* before the digest */
    bool has_rowid;
    const char *definition;
} StoreTable;

enum { TABLE_COUNT = 5 };
extern const StoreTable store_tables[TABLE_COUNT];

/* The totals have the number of each table's rows, and the sum of this part of their digests. */
#define SUMMED_DIGEST_BITS "4294967295"

/* Makes the tables that the file lacks, and their totals. */
bool schema_create(Database *database);

/* Has this connection keep the totals up to date. No other does, so an edit from outside shows. */
bool schema_keep_totals(Database *database);

/* Reads every row of a table against its digest. */
bool schema_check_rows(Database *database, const char *table);

/* Checks every row, and that none is missing, doubled or out of date. */
bool schema_check(Database *database);

#endif
