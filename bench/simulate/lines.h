/* Counts the cache lines that move between simulated threads, as if each had a cache of its own
 * that forgets nothing. A read moves a line that the thread has no copy of, and a write one that
 * another thread has. */
#ifndef OUTFLANK_SIMULATE_LINES_H
#define OUTFLANK_SIMULATE_LINES_H

#include <stdint.h>

/* Both return the address. */
void *lines_read(const void *address);
void *lines_write(void *address);

/* Returns how many have moved since the last call, and empties every cache. */
uint64_t lines_take_count(void);

#endif
