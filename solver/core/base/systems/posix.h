/* What posix.c gives to the files of the systems that use it. */
#ifndef OUTFLANK_BASE_SYSTEMS_POSIX_H
#define OUTFLANK_BASE_SYSTEMS_POSIX_H

#include "base/system.h"

enum { HUGE_PAGE = 2 << 20 };

/* As pages_allocate, on the boundary of a huge page. */
void *map_aligned_pages(size_t bytes);

/* The lower of two limits, where 0 means no limit. */
double tighter(double a, double b);

/* Within physical memory and the process's own limits. */
double process_memory(void);

/* How many threads those limits have room for; 0 if they set none. */
double process_thread_room(void);

void describe_by_uname(outflank_machine *machine);

#endif
