/* Large and aligned allocations. */
#ifndef OUTFLANK_BASE_MEMORY_H
#define OUTFLANK_BASE_MEMORY_H

#include <stddef.h>

/* Zeroed pages, huge where the system allows, that cost nothing until touched. Null on failure. */
void *pages_allocate(size_t bytes);
void pages_free(void *pages, size_t bytes);

/* Zeroed memory on a cache-line boundary. Null on failure. */
void *lines_allocate(size_t bytes);
void lines_free(void *lines);

#endif
