/* A proof store that is open for the length of one call. */
#ifndef OUTFLANK_PYTHON_STORE_CALL_H
#define OUTFLANK_PYTHON_STORE_CALL_H

#include "call.h"

/* Like call_begin, and then opens the store. If that fails, so does every use of it. */
outflank_store *store_call_begin(Call *call, const char *path, uint32_t flags, double job_seconds);

/* Commits and closes the store, and then is like call_end, but with the store's own message. */
bool store_call_end(Call *call, const char *path, outflank_store *store, outflank_status status);

#endif
