/* Gives SQLite an allocator that obeys FAULT_DATABASE. */
#include <sqlite3.h>

#include "inject.h"

static sqlite3_mem_methods real;

static void *allocate(int size) {
    return fault_strikes(FAULT_DATABASE) ? NULL : real.xMalloc(size);
}

static void *reallocate(void *old, int size) {
    return fault_strikes(FAULT_DATABASE) ? NULL : real.xRealloc(old, size);
}

__attribute__((constructor)) static void replace_allocator(void) {
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &real);
    sqlite3_mem_methods fallible = real;
    fallible.xMalloc = allocate;
    fallible.xRealloc = reallocate;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &fallible);
}
