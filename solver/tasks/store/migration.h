/* The way from the tables of earlier versions to today's. */
#ifndef OUTFLANK_STORE_MIGRATION_H
#define OUTFLANK_STORE_MIGRATION_H

#include "tasks/store/schema.h"

/* Those tables, under the names that they have while their rows are converted. The log of jobs has
 * never changed. */
enum { OLD_TABLE_COUNT = 5 };
extern const StoreTable old_tables[OLD_TABLE_COUNT];

/* Brings a file of version 1 or 2 up to date, in the open transaction. */
bool migrate(Database *database);

/* Converts the rows of one version's old tables, and drops those. */
bool migrate_tables(Database *database, int version);

#endif
