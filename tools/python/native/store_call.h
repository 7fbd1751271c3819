/* A proof store that is open for the length of one call. */
#ifndef OUTFLANK_PYTHON_STORE_CALL_H
#define OUTFLANK_PYTHON_STORE_CALL_H

#include "call.h"

typedef struct StoreCall {
    Call call;
    const char *path;
    outflank_store_options options;
    outflank_store *store;
} StoreCall;

/* Converts a StoreFile of _store_file.py into the path and options of a StoreCall. None leaves
 * them as they are. */
int to_store_call(PyObject *file, void *target);

/* Like call_begin, and then opens the store. If that fails, so does every use of it. */
outflank_store *store_call_begin(StoreCall *use, uint32_t flags);

/* Commits and closes the store, and then is like call_end, but with the store's own message. */
bool store_call_end(StoreCall *use, outflank_status status);

#endif
