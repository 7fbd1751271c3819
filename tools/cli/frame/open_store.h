/* A proof store, with its failures reported. */
#ifndef OUTFLANK_CLI_OPEN_STORE_H
#define OUTFLANK_CLI_OPEN_STORE_H

#include <outflank.h>

/* Null after a failure. */
outflank_store *open_store(const char *path, uint32_t flags, double job_seconds);

/* Commits, and reports any failure that the store has had. Null is allowed. */
bool close_store(const char *path, outflank_store *store);

#endif
